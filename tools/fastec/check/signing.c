#include <errno.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <openssl/store.h>
#include <openssl/ui.h>
#include <string.h>
#include <unistd.h>

#include "checks.h"
#include "common/messages.h"
#include "common/module.h"
#include "curve_list.h"

/* fastec builds a table for a DSA domain well before DSA_SIGNATURES signatures. */
enum { SIGNATURE_MAX = 1 << 16, DSA_SIGNATURES = 64 };

enum outcome { FAILED, ELSEWHERE, FORWARDED, NATIVE };

static const unsigned char message[] = "check";

static bool is_standard_type(const EVP_PKEY *key)
{
    return EVP_PKEY_is_a(key, "EC") || EVP_PKEY_is_a(key, "DSA") || EVP_PKEY_is_a(key, "ED25519");
}

/* The default provider verifies every type that it has, as an independent check. */
static bool verifies(EVP_PKEY *key, const unsigned char *signature, size_t len)
{
    const char *query = is_standard_type(key) ? "provider=default" : NULL;
    EVP_MD_CTX *md = EVP_MD_CTX_new();
    bool ok = md != NULL && EVP_DigestVerifyInit_ex(md, NULL, NULL, NULL, query, key, NULL) > 0
              && EVP_DigestVerify(md, signature, len, message, sizeof message) > 0;

    EVP_MD_CTX_free(md);
    return ok;
}

/* Only fastec's signatures are verified, since another provider's key may not be exportable. */
static enum outcome sign(EVP_PKEY *key, const char **signer)
{
    static unsigned char signature[SIGNATURE_MAX];
    size_t len = sizeof signature;
    int native = 1;
    OSSL_PARAM request[] = {OSSL_PARAM_int("fastec-native", &native), OSSL_PARAM_END};
    EVP_MD_CTX *md = EVP_MD_CTX_new();
    EVP_PKEY_CTX *ctx;
    enum outcome outcome = FAILED;

    if (key != NULL && md != NULL
        && EVP_DigestSignInit_ex(md, &ctx, NULL, NULL, NULL, key, NULL) > 0
        && EVP_DigestSign(md, signature, &len, message, sizeof message) > 0) {
        *signer = provider_name(EVP_PKEY_CTX_get0_provider(ctx));
        if (strcmp(*signer, "fastec") != 0) {
            outcome = ELSEWHERE;
        } else if (verifies(key, signature, len)) {
            EVP_PKEY_CTX_get_params(ctx, request);
            outcome = native ? NATIVE : FORWARDED;
        }
    }
    EVP_MD_CTX_free(md);
    return outcome;
}

static void explain_failure(const char *subject, const EVP_PKEY *key)
{
    const OSSL_PROVIDER *owner = key != NULL ? EVP_PKEY_get0_provider(key) : NULL;
    const char *name = owner != NULL ? provider_name(owner) : "";

    problem("%s gives no valid signature: %s", subject, first_error());
    if (is_third_party(name))
        cure("the key is held by the provider %s, which must do the signing. Write "
             "`default_properties = ?provider=%s`, and give fastec only to other programs",
             name, name);
    else if (key != NULL && !EVP_PKEY_can_sign(key))
        cure("name a key of a type that can sign, which %s is not", EVP_PKEY_get0_type_name(key));
    else
        cure("try the key without fastec; if it signs there, do not use this build of fastec");
}

static enum outcome report_signer(const char *subject, EVP_PKEY *key)
{
    const char *signer = NULL;
    enum outcome outcome = sign(key, &signer);
    int count = 1;
    const bool may_get_table =
        outcome == FORWARDED && EVP_PKEY_is_a(key, "DSA") && default_override("DSA") == NULL;

    for (; may_get_table && outcome == FORWARDED && count < DSA_SIGNATURES; count++)
        outcome = sign(key, &signer);
    if (outcome == FAILED)
        explain_failure(subject, key);
    else if (outcome == FORWARDED)
        report("signing", "%s by fastec, which forwards to the default provider", subject);
    else if (count > 1)
        report("signing", "%s by fastec, which forwards a process's first %d signatures", subject,
               count - 1);
    else
        report("signing", "%s by %s", subject, signer);
    return outcome;
}

static void check_curves(void)
{
#define USUAL_NAME(name, usual_name, len) usual_name,
    static const char *const curves[] = {STANDARD_CURVES(USUAL_NAME)};

    for (size_t i = 0; i < sizeof curves / sizeof *curves; i++) {
        /* The default provider's key, like one that a program loads before it prefers fastec. */
        EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, "provider=default", "EC", curves[i]);

        /* Some systems build OpenSSL without some curves. */
        if (key != NULL)
            report_signer(curves[i], key);
        else
            report("signing", "%s is not in this OpenSSL: %s", curves[i], first_error());
        EVP_PKEY_free(key);
    }
}

static bool steps_aside(const char *type)
{
    const char *owner = default_override(type);

    if (owner != NULL)
        report("engine", "%s is the default for %s keys, so fastec steps aside for them", owner,
               type);
    return owner != NULL;
}

void check_signing(void)
{
    /* An engine might store our trial keys in its device. */
    if (!steps_aside("EC"))
        check_curves();
    steps_aside("DSA");

    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, "provider=default", "ED25519");

    /* `accelerate` may leave it out, and a build without tables does. */
    report_signer("ED25519", key);
    EVP_PKEY_free(key);
}

/* In any form that OpenSSL reads. An encrypted key prompts for its pass phrase. */
static EVP_PKEY *read_key(const char *path)
{
    OSSL_STORE_CTX *store = OSSL_STORE_open(path, UI_get_default_method(), NULL, NULL, NULL);
    EVP_PKEY *key = NULL;

    if (store == NULL)
        return NULL;
    OSSL_STORE_expect(store, OSSL_STORE_INFO_PKEY);
    while (key == NULL && !OSSL_STORE_eof(store) && !OSSL_STORE_error(store)) {
        OSSL_STORE_INFO *info = OSSL_STORE_load(store);

        if (info != NULL)
            key = OSSL_STORE_INFO_get1_PKEY(info);
        OSSL_STORE_INFO_free(info);
    }
    OSSL_STORE_close(store);
    return key;
}

static void report_no_gain(const char *path, const EVP_PKEY *key, enum outcome outcome)
{
    const char *owner = provider_name(EVP_PKEY_get0_provider(key));
    const char *override = default_override(EVP_PKEY_get0_type_name(key));

    if (override != NULL)
        report("gain", "%s gains nothing: %s is the default for its type", path, override);
    else if (is_third_party(owner))
        report("gain", "%s gains nothing: the provider %s holds it", path, owner);
    else if (outcome == FORWARDED)
        report("gain",
               "%s gains nothing: fastec has no code for its curve or domain, or `accelerate` "
               "leaves that out",
               path);
    else if (is_standard_type(key))
        report("gain", "%s gains nothing: this config does not send it to fastec", path);
    else
        report("gain", "%s gains nothing: fastec leaves %s keys to the default provider", path,
               EVP_PKEY_get0_type_name(key));
}

/* OSSL_STORE's errors do not say that a file is missing or unreadable. */
static const char *why_unread(const char *path)
{
    const bool may_be_uri = strchr(path, ':') != NULL;

    if (access(path, R_OK) != 0 && !(errno == ENOENT && may_be_uri))
        return strerror(errno);
    return ERR_peek_error() != 0 ? first_error() : "it holds none";
}

void check_key(const char *path)
{
    ERR_clear_error();

    EVP_PKEY *key = read_key(path);

    if (key == NULL) {
        problem("no private key can be read from %s: %s", path, why_unread(path));
        cure("name a readable file that holds one, in PEM, DER or PKCS#12");
        return;
    }

    const enum outcome outcome = report_signer(path, key);

    if (outcome == ELSEWHERE || outcome == FORWARDED)
        report_no_gain(path, key, outcome);
    EVP_PKEY_free(key);
}
