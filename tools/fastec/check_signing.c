#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <openssl/store.h>
#include <openssl/ui.h>
#include <string.h>

#include "checks.h"
#include "curve_list.h"
#include "report.h"

enum { SIGNATURE_MAX = 1 << 16 };

static const unsigned char message[] = "check";

/* For any key that fastec shares with the default provider, that one is the judge. */
static bool verifies(EVP_PKEY *key, const unsigned char *signature, size_t len)
{
    const bool shared = EVP_PKEY_is_a(key, "EC") || EVP_PKEY_is_a(key, "DSA");
    EVP_MD_CTX *md = EVP_MD_CTX_new();
    bool ok = md != NULL
              && EVP_DigestVerifyInit_ex(md, NULL, NULL, NULL, shared ? "provider=default" : NULL,
                                         key, NULL)
                     > 0
              && EVP_DigestVerify(md, signature, len, message, sizeof message) > 0;

    EVP_MD_CTX_free(md);
    return ok;
}

static const char *name_of_signer(EVP_PKEY_CTX *ctx)
{
    const char *provider = OSSL_PROVIDER_get0_name(EVP_PKEY_CTX_get0_provider(ctx));
    int native = 1;
    OSSL_PARAM request[] = {OSSL_PARAM_int("fastec-native", &native), OSSL_PARAM_END};

    if (strcmp(provider, "fastec") != 0)
        return provider;
    EVP_PKEY_CTX_get_params(ctx, request);
    if (native)
        return "fastec";
    return EVP_PKEY_is_a(EVP_PKEY_CTX_get0_pkey(ctx), "DSA")
               ? "fastec, which forwards DSA to the default provider until a domain has a table"
               : "fastec, which forwards to the default provider";
}

/* Signs, and reports who did. Returns whether the call went to fastec, or else failed. */
static bool report_signer(const char *subject, EVP_PKEY *key)
{
    static unsigned char signature[SIGNATURE_MAX];
    size_t len = sizeof signature;
    EVP_MD_CTX *md = EVP_MD_CTX_new();
    EVP_PKEY_CTX *ctx;
    const char *signer = NULL;

    if (key != NULL && md != NULL
        && EVP_DigestSignInit_ex(md, &ctx, NULL, NULL, NULL, key, NULL) > 0
        && EVP_DigestSign(md, signature, &len, message, sizeof message) > 0
        && verifies(key, signature, len)) {
        signer = name_of_signer(ctx);
        report("signing", "%s by %s", subject, signer);
    } else {
        problem("%s gives no valid signature: %s", subject, first_error());
        cure("use a key of a type that can sign; if it is one, do not use this build of fastec");
    }
    EVP_MD_CTX_free(md);
    return signer == NULL || strncmp(signer, "fastec", 6) == 0;
}

void check_curves(bool expect_fastec)
{
#define USUAL_NAME(name, usual_name, len) usual_name,
    static const char *const curves[] = {STANDARD_CURVES(USUAL_NAME)};
    bool preferred = true;

    for (size_t i = 0; i < sizeof curves / sizeof *curves; i++) {
        /* A key that is read from a file is the default provider's too. */
        EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, "provider=default", "EC", curves[i]);

        preferred &= report_signer(curves[i], key);
        EVP_PKEY_free(key);
    }
    if (expect_fastec && !preferred) {
        problem("fastec is loaded but not preferred, so EC and DSA keys are no faster");
        cure("put `default_properties = ?provider=fastec` in the section that alg_section names. "
             "If only fastec's own key types are wanted, set `accelerate = none`");
    }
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

void check_key(const char *path)
{
    ERR_clear_error();

    EVP_PKEY *key = read_key(path);

    if (key != NULL) {
        report_signer(path, key);
    } else {
        problem("no private key can be read from %s: %s", path, first_error());
        cure("name a readable file that holds one, in PEM, DER or PKCS#12");
    }
    EVP_PKEY_free(key);
}
