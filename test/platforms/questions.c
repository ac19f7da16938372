/* Answers many questions through EVP in one process, since an emulator is slow to start.
 *
 * usage: questions BACKEND
 *
 * Prints the module's description of itself, or why it did not load. Each line of input is then
 * `VERB KIND PRIVATE PUBLIC DATA SIGNATURE` in hexadecimal, with "-" for what is empty, and gets
 * a line of hexadecimal or "refused". Private keys that are integers are little-endian. */
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/provider.h>
#include <string.h>

#include "operations.h"

enum { NOT_LOADED = 3 };

static OSSL_LIB_CTX *libctx;

static bool read_bytes(struct bytes *out)
{
    char text[2 * sizeof out->data + 1];

    out->len = 0;
    return scanf("%4096s", text) == 1
           && (strcmp(text, "-") == 0
               || OPENSSL_hexstr2buf_ex(out->data, sizeof out->data, &out->len, text, 0));
}

/* Either half may be NULL. */
static EVP_PKEY *import(const struct kind *kind, struct bytes *private_key,
                        struct bytes *public_key)
{
    OSSL_PARAM params[4], *p = params;

    if (kind->family == FAMILY_EC)
        *p++ = OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)kind->name, 0);
    if (private_key != NULL)
        *p++ = (OSSL_PARAM){OSSL_PKEY_PARAM_PRIV_KEY,
                            kind_is_bytes(kind) ? OSSL_PARAM_OCTET_STRING
                                                : OSSL_PARAM_UNSIGNED_INTEGER,
                            private_key->data, private_key->len, 0};
    if (public_key != NULL)
        *p++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, public_key->data,
                                                 public_key->len);
    *p = OSSL_PARAM_construct_end();

    EVP_PKEY *key = key_from_params(libctx, kind_algorithm(kind), EVP_PKEY_KEYPAIR, params);

    REQUIRE(key == NULL || host_is_ours(key));
    return key;
}

static bool answer(struct bytes *out, const char *verb, EVP_PKEY *key, EVP_PKEY *peer,
                   const struct bytes *data, const struct bytes *signature)
{
    out->len = 0;
    if (strcmp(verb, "verify") == 0)
        return peer != NULL && op_verify(signature, libctx, peer, data->data, data->len);
    if (key == NULL)
        return false;
    if (strcmp(verb, "public") == 0)
        return op_get(out, key, OSSL_PKEY_PARAM_PUB_KEY);
    if (strcmp(verb, "derive") == 0)
        return peer != NULL && op_derive(out, libctx, key, peer);
    if (strcmp(verb, "decapsulate") == 0)
        return op_decapsulate(out, libctx, key, data);
    REQUIRE(strcmp(verb, "sign") == 0);
    return op_sign(out, libctx, key, data->data, data->len, DETERMINISTIC);
}

static void serve(void)
{
    char verb[16], name[32];
    struct bytes private_key, public_key, data, signature, out;

    while (scanf("%15s %31s", verb, name) == 2) {
        REQUIRE(read_bytes(&private_key) && read_bytes(&public_key) && read_bytes(&data)
                && read_bytes(&signature));

        EVP_PKEY *key = private_key.len ? import(kind_named(name), &private_key, NULL) : NULL;
        EVP_PKEY *peer = import(kind_named(name), NULL, &public_key);

        if (answer(&out, verb, key, peer, &data, &signature))
            for (size_t i = 0; i < out.len; i++)
                printf("%02x", out.data[i]);
        else
            printf("refused");
        printf("\n");
        EVP_PKEY_free(key);
        EVP_PKEY_free(peer);
        ERR_clear_error();
    }
}

int main(int argc, char **argv)
{
    char options[sizeof ALL_NATIVE + 128], *description;
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &description, 0),
                            OSSL_PARAM_END};

    REQUIRE(argc == 2);
    snprintf(options, sizeof options, ALL_NATIVE "trace = yes\nbackend = %s", argv[1]);
    libctx = host_open_stock();
    host_configure(libctx, options);

    OSSL_PROVIDER *ours = OSSL_PROVIDER_load(libctx, "fastec");

    if (ours == NULL) {
        ERR_print_errors_fp(stdout);
        return NOT_LOADED;
    }
    REQUIRE(OSSL_PROVIDER_load(libctx, "default") && OSSL_PROVIDER_get_params(ours, request));
    printf("%s\n", description);
    serve();
    return 0;
}
