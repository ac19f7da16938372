/* A provider that poses as a TPM or a token: it signs with EC keys whose private half it never
 * exports. The URI token:FILE names the key in a PEM file, which a private library context holds.
 *
 * Asked for a private half, it refuses, and libcrypto then lets it do the signing. For a key named
 * token:lax:FILE it hands over the public half instead, so only a preference keeps that key here.
 */
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/core_object.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/pem.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define ENTRY(id, function) {OSSL_FUNC_##id, (void (*)(void))(function)}

static OSSL_LIB_CTX *vault;

struct key {
    EVP_PKEY *inner;
    bool lax;
};

static void *key_new(void *provctx)
{
    (void)provctx;
    return OPENSSL_zalloc(sizeof(struct key));
}

static void key_free(struct key *key)
{
    if (key != NULL)
        EVP_PKEY_free(key->inner);
    OPENSSL_free(key);
}

/* Takes the key over from the store. */
static void *key_load(struct key *reference, size_t size)
{
    struct key *key = OPENSSL_memdup(reference, size);

    if (key != NULL)
        reference->inner = NULL;
    return key;
}

static int key_has(const struct key *key, int selection)
{
    (void)selection;
    return key != NULL && key->inner != NULL;
}

static int key_get_params(struct key *key, OSSL_PARAM params[])
{
    return OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_PRIV_KEY) == NULL
           && EVP_PKEY_get_params(key->inner, params);
}

static const OSSL_PARAM *no_list(void)
{
    static const OSSL_PARAM none[] = {OSSL_PARAM_END};

    return none;
}

static int key_export(struct key *key, int selection, OSSL_CALLBACK *callback, void *arg)
{
    return (key->lax || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
           && EVP_PKEY_export(key->inner, selection & ~OSSL_KEYMGMT_SELECT_PRIVATE_KEY, callback,
                              arg);
}

static const char *key_operation_name(int operation)
{
    return operation == OSSL_OP_SIGNATURE ? "ECDSA" : NULL;
}

static void *generate(void *generator, OSSL_CALLBACK *callback, void *arg)
{
    struct key *key = key_new(generator);

    (void)callback;
    (void)arg;
    if (key != NULL)
        key->inner = EVP_PKEY_Q_keygen(vault, NULL, "EC", "P-256");
    return key;
}

static void *generate_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    (void)selection;
    (void)params;
    return key_new(provctx);
}

static void *signer_new(void *provctx, const char *query)
{
    (void)provctx;
    (void)query;
    return EVP_MD_CTX_new();
}

static void *signer_dup(const EVP_MD_CTX *md)
{
    EVP_MD_CTX *copy = EVP_MD_CTX_new();

    if (EVP_MD_CTX_copy_ex(copy, md))
        return copy;
    EVP_MD_CTX_free(copy);
    return NULL;
}

static int sign_init(EVP_MD_CTX *md, const char *digest, struct key *key, const OSSL_PARAM params[])
{
    return EVP_DigestSignInit_ex(md, NULL, digest, vault, NULL, key != NULL ? key->inner : NULL,
                                 params);
}

static int sign_final(EVP_MD_CTX *md, unsigned char *signature, size_t *len, size_t room)
{
    *len = room;
    if (signature != NULL)
        (void)fputs("token: signed\n", stderr);
    return EVP_DigestSignFinal(md, signature, len);
}

static void *store_open(void *provctx, const char *uri)
{
    struct key *key = key_new(provctx);
    BIO *file = BIO_new_file(strrchr(uri, ':') + 1, "r");

    if (key != NULL && file != NULL) {
        key->inner = PEM_read_bio_PrivateKey_ex(file, NULL, NULL, NULL, vault, NULL);
        key->lax = strstr(uri, ":lax:") != NULL;
    }
    BIO_free(file);
    return key;
}

static int store_load(struct key *key, OSSL_CALLBACK *callback, void *arg,
                      OSSL_PASSPHRASE_CALLBACK *ask, void *ask_arg)
{
    int type = OSSL_OBJECT_PKEY;
    char name[] = "EC";
    const OSSL_PARAM object[] = {
        OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &type),
        OSSL_PARAM_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE, name, strlen(name)),
        OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, key, sizeof *key),
        OSSL_PARAM_END,
    };

    (void)ask;
    (void)ask_arg;
    return callback(object, arg);
}

static int store_eof(const struct key *key)
{
    return key->inner == NULL;
}

static int store_set_params(struct key *key, const OSSL_PARAM params[])
{
    (void)key;
    (void)params;
    return 1;
}

static int store_close(struct key *key)
{
    key_free(key);
    return 1;
}

static const OSSL_DISPATCH keys[] = {
    ENTRY(KEYMGMT_NEW, key_new),
    ENTRY(KEYMGMT_FREE, key_free),
    ENTRY(KEYMGMT_LOAD, key_load),
    ENTRY(KEYMGMT_HAS, key_has),
    ENTRY(KEYMGMT_GET_PARAMS, key_get_params),
    ENTRY(KEYMGMT_GETTABLE_PARAMS, no_list),
    ENTRY(KEYMGMT_EXPORT, key_export),
    ENTRY(KEYMGMT_EXPORT_TYPES, no_list),
    ENTRY(KEYMGMT_QUERY_OPERATION_NAME, key_operation_name),
    ENTRY(KEYMGMT_GEN_INIT, generate_init),
    ENTRY(KEYMGMT_GEN, generate),
    ENTRY(KEYMGMT_GEN_CLEANUP, key_free),
    {0, NULL},
};

static const OSSL_DISPATCH signer[] = {
    ENTRY(SIGNATURE_NEWCTX, signer_new),
    ENTRY(SIGNATURE_DUPCTX, signer_dup),
    ENTRY(SIGNATURE_FREECTX, EVP_MD_CTX_free),
    ENTRY(SIGNATURE_DIGEST_SIGN_INIT, sign_init),
    ENTRY(SIGNATURE_DIGEST_SIGN_UPDATE, EVP_DigestSignUpdate),
    ENTRY(SIGNATURE_DIGEST_SIGN_FINAL, sign_final),
    {0, NULL},
};

static const OSSL_DISPATCH store[] = {
    ENTRY(STORE_OPEN, store_open),   ENTRY(STORE_LOAD, store_load),
    ENTRY(STORE_EOF, store_eof),     ENTRY(STORE_SET_CTX_PARAMS, store_set_params),
    ENTRY(STORE_CLOSE, store_close), {0, NULL},
};

static const OSSL_ALGORITHM *query_operation(void *provctx, int operation, int *no_store)
{
    static const OSSL_ALGORITHM offered[OSSL_OP__HIGHEST + 1][2] = {
        [OSSL_OP_KEYMGMT] = {{"EC:id-ecPublicKey", "provider=token", keys, NULL}},
        [OSSL_OP_SIGNATURE] = {{"ECDSA", "provider=token", signer, NULL}},
        [OSSL_OP_STORE] = {{"token", "provider=token", store, NULL}},
    };

    (void)provctx;
    *no_store = 0;
    return operation <= OSSL_OP__HIGHEST ? offered[operation] : NULL;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    static const OSSL_DISPATCH functions[] = {
        ENTRY(PROVIDER_QUERY_OPERATION, query_operation),
        {0, NULL},
    };

    (void)handle;
    (void)in;
    if (vault == NULL)
        vault = OSSL_LIB_CTX_new();
    *out = functions;
    *provctx = vault;
    return vault != NULL;
}
