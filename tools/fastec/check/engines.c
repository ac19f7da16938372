/* Defaults that take EC or DSA keys away from fastec. A config's `engines` section can set them. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/dsa.h>
#include <openssl/ec.h>
#include <stdio.h>
#include <string.h>

#include "checks.h"

#if OPENSSL_VERSION_MAJOR < 4 && !defined OPENSSL_NO_ENGINE && !defined OPENSSL_NO_DEPRECATED_3_0
#include <openssl/engine.h>

static const char *default_engine(bool ec)
{
    static char text[128];
    ENGINE *engine = ec ? ENGINE_get_default_EC() : ENGINE_get_default_DSA();

    if (engine == NULL)
        return NULL;
    (void)snprintf(text, sizeof text, "the ENGINE %s", ENGINE_get_id(engine));
    ENGINE_finish(engine);
    return text;
}
#else
static const char *default_engine(bool ec)
{
    (void)ec;
    return NULL;
}
#endif

const char *default_override(const char *key_type)
{
    const bool ec = key_type != NULL && strcmp(key_type, "EC") == 0;
    const bool dsa = key_type != NULL && strcmp(key_type, "DSA") == 0;
    const char *found = ec || dsa ? default_engine(ec) : NULL;

#ifndef OPENSSL_NO_DEPRECATED_3_0
    if (found == NULL && ec && EC_KEY_get_default_method() != EC_KEY_OpenSSL())
        found = "a custom EC_KEY_METHOD";
    if (found == NULL && dsa && DSA_get_default_method() != DSA_OpenSSL())
        found = "a custom DSA_METHOD";
#endif
    return found;
}
