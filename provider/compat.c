#include "compat.h"

#include <openssl/err.h>
#include <string.h>

/* A module built for OpenSSL 3.0 finds this only on a release that has it. */
extern int ERR_pop(void) __attribute__((weak)); // NOLINT(readability-redundant-declaration)

void secret_key_drop_lookup_error(const struct provider *provider)
{
    static const char before_name[] = "Algorithm (";
    const char *text = "";

    /* The queue of a host with its own libcrypto is out of reach. */
    if (provider->host.release < OPENSSL_RELEASE(3, 6) || provider->owns_libctx)
        return;

    const unsigned long error = ERR_peek_last_error_data(&text, NULL);
    const char *name = ERR_GET_LIB(error) == ERR_LIB_EVP ? strstr(text, before_name) : NULL;

    if (name == NULL)
        return;
    name += strlen(before_name);
    if (text_listed((struct text){name, strcspn(name, " ")},
                    "GENERIC-SECRET:AES:2.16.840.1.101.3.4.1"))
        ERR_pop();
}
