/* How much stack each operation takes below its call to libcrypto.
 *
 * usage: host_stack OPTIONS DIGEST... < KEYS
 *
 * KEYS are DSA private keys in PEM, to try beside the usual kinds. Each key gets a library context
 * of its own, so that every step pays for first use. Prints each key and step with its bytes. */
#include <openssl/core_names.h>
#include <openssl/pem.h>
#include <string.h>

#include "operations.h"
#include "stack.h"

static const char message[] = "message";
static char passphrase[] = "sesame";

static OSSL_LIB_CTX *libctx;
static const char *subject, *digest;
static struct material material;
static EVP_PKEY *key, *made;
static struct bytes output, ciphertext;
static BIO *file;

static bool import(void)
{
    return host_is_ours(key = key_import(libctx, &material));
}

static bool generate(void)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    bool ok = ctx != NULL && EVP_PKEY_keygen_init(ctx) > 0 && EVP_PKEY_generate(ctx, &made) > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok && host_is_ours(made);
}

static bool generate_hybrid(void)
{
    return host_is_ours(key = key_generate_named(libctx, subject));
}

/* This has the deepest stack, since it tests the key. */
static bool import_hybrid(void)
{
    const OSSL_PARAM params[] = {OSSL_PARAM_octet_string("priv", output.data, output.len),
                                 OSSL_PARAM_END};

    return host_is_ours(made = key_from_params(libctx, subject, EVP_PKEY_KEYPAIR, params));
}

static bool schedule(void)
{
    return op_schedule(&output, libctx, digest, material.private_key);
}

static bool copy(void)
{
    return host_is_ours(made = EVP_PKEY_dup(key));
}

static bool check(void)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    bool ok = ctx != NULL && EVP_PKEY_pairwise_check(ctx) > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok;
}

static bool sign_deterministically(void)
{
    return op_sign_with(digest, &output, libctx, key, message, sizeof message, DETERMINISTIC);
}

/* Often enough for a DSA domain to be forwarded, to earn its table and to use it. */
static bool sign(void)
{
    for (int left = EVP_PKEY_is_a(key, "DSA") ? 64 : 1; left > 0; left--)
        if (!op_sign(&output, libctx, key, message, sizeof message, HEDGED))
            return false;
    return true;
}

/* Likewise for a public key's table. */
static bool verify(void)
{
    for (int left = EVP_PKEY_is_a(key, "EC") ? 64 : 170; left > 0; left--)
        if (!op_verify(&output, libctx, key, message, sizeof message))
            return false;
    return true;
}

static bool derive(void)
{
    return op_derive(&output, libctx, key, key);
}

static bool encapsulate(void)
{
    return op_encapsulate(&ciphertext, &output, libctx, key);
}

static bool decapsulate(void)
{
    return op_decapsulate(&output, libctx, key, &ciphertext);
}

static bool write_pem(void)
{
    return PEM_write_bio_PrivateKey_ex(file, key, NULL, NULL, 0, NULL, NULL, libctx, NULL);
}

static bool write_encrypted(void)
{
    return PEM_write_bio_PrivateKey_ex(file, key, EVP_aes_256_cbc(), NULL, 0, NULL, passphrase,
                                       libctx, NULL);
}

static bool read_pem(void)
{
    return (made = PEM_read_bio_PrivateKey_ex(file, NULL, NULL, passphrase, libctx, NULL)) != NULL;
}

static bool write_der(void)
{
    return i2d_PrivateKey_bio(file, key);
}

static bool read_der(void)
{
    return (made = d2i_PrivateKey_ex_bio(file, NULL, libctx, NULL)) != NULL;
}

static bool write_public(void)
{
    return PEM_write_bio_PUBKEY_ex(file, key, libctx, NULL);
}

static bool read_public(void)
{
    return (made = PEM_read_bio_PUBKEY_ex(file, NULL, NULL, NULL, libctx, NULL)) != NULL;
}

static bool write_text(void)
{
    return EVP_PKEY_print_private(file, key, 0, NULL) > 0;
}

static void step(const char *name, bool (*operation)(void))
{
    printf("%s %s %s %zu\n", subject, name, digest, stack_run(operation));
    REQUIRE(made == NULL || operation == generate || EVP_PKEY_eq(made, key) == 1);
    EVP_PKEY_free(made);
    made = NULL;
}

static void examine_files(void)
{
    REQUIRE((file = BIO_new(BIO_s_mem())) != NULL);
    step("write-pem", write_pem);
    step("read-pem", read_pem);
    step("write-encrypted", write_encrypted);
    step("read-encrypted", read_pem);
    step("write-der", write_der);
    step("read-der", read_der);
    step("write-public", write_public);
    step("read-public", read_public);
    step("write-text", write_text);
    BIO_free(file);
}

static void examine(const struct kind *kind, char **digests)
{
    const enum family family = kind->family;

    for (size_t i = 0; kind_signs(kind) && (digest = digests[i]) != NULL; i++)
        if (!kind_is_bytes(kind) || strcmp(digest, "SHA256") == 0)
            step("sign-deterministically", sign_deterministically);
    digest = "SHA256";
    if (kind_signs(kind)) {
        step("sign", sign);
        /* The default provider verifies with no q above 256 bits. */
        if (family != FAMILY_DSA || output.len <= 72)
            step("verify", verify);
    } else if (family == FAMILY_EXCHANGE) {
        step("encapsulate", encapsulate);
        step("decapsulate", decapsulate);
    }
    if (kind_derives(kind))
        step("derive", derive);
    step("copy", copy);
    examine_files();
    if (family == FAMILY_EC) {
        /* Whoever reads these files must compute the public half. */
        REQUIRE(EVP_PKEY_set_int_param(key, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, 0));
        digest = "no-public-half";
        examine_files();
    }
}

static void begin(const char *name, const char *options)
{
    EVP_PKEY_free(key);
    key = NULL;
    OSSL_LIB_CTX_free(libctx);
    libctx = host_open(options);
    subject = name;
    digest = "SHA256";
}

int main(int argc, char **argv)
{
    char name[32];

    REQUIRE(argc > 2);
    /* Encoders that are given no library context use the default one. */
    host_activate(NULL, argv[1]);
    for (const struct kind *kind = kinds; kind < kinds + KIND_COUNT; kind++) {
        begin(kind->name, argv[1]);
        material_make(&material, kind, 1);
        step("import", import);
        step("generate", generate);
        step("check", check);
        examine(kind, argv + 2);
    }
    for (size_t i = 0; i < HYBRID_COUNT; i++) {
        begin(hybrids[i], argv[1]);
        step("generate", generate_hybrid);
        step("encapsulate", encapsulate);
        step("decapsulate", decapsulate);
        if (op_get(&output, key, "priv"))
            step("import", import_hybrid);
    }
    begin("TLS13-KDF", argv[1]);
    digest = "SHA384";
    step("derive", schedule);
    for (;;) {
        begin(name, argv[1]);

        EVP_PKEY *read = PEM_read_PrivateKey_ex(stdin, NULL, NULL, NULL, libctx, NULL);
        OSSL_PARAM *params = NULL;

        if (read == NULL)
            break;
        REQUIRE(EVP_PKEY_todata(read, EVP_PKEY_KEYPAIR, &params));
        REQUIRE(host_is_ours(key = key_from_params(libctx, "DSA", EVP_PKEY_KEYPAIR, params)));
        OSSL_PARAM_free(params);
        EVP_PKEY_free(read);
        snprintf(name, sizeof name, "DSA%d", EVP_PKEY_get_bits(key));
        examine(kind_named("DSA"), argv + 2);
    }
    OSSL_LIB_CTX_free(libctx);
    return 0;
}
