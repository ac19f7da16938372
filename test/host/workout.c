#include "workout.h"

static const char message[] = "message";

void subject_make(struct subject *subject, const struct kind *kind)
{
    OSSL_LIB_CTX *libctx = host_open(ALL_NATIVE);
    EVP_PKEY *key = key_of(libctx, kind, 1);

    material_make(&subject->material, kind, 1);
    REQUIRE(host_is_ours(key) && op_encode(&subject->file, key, EVP_PKEY_KEYPAIR, "DER", NULL));
    REQUIRE(!kind_signs(kind)
            || op_sign(&subject->signature, libctx, key, message, sizeof message, DETERMINISTIC));
    REQUIRE(!kind_derives(kind) || op_derive(&subject->secret, libctx, key, key));
    EVP_PKEY_free(key);
    OSSL_LIB_CTX_free(libctx);
}

static bool agree(const struct bytes *a, const struct bytes *b)
{
    REQUIRE(bytes_equal(a, b));
    return true;
}

static bool sign(OSSL_LIB_CTX *libctx, const struct subject *subject, EVP_PKEY *key)
{
    struct bytes signature;

    return op_sign(&signature, libctx, key, message, sizeof message, DETERMINISTIC)
           && (subject->may_fall_back && !host_is_ours(key)
                   ? op_verify(&signature, libctx, key, message, sizeof message)
                   : agree(&signature, &subject->signature))
           && op_sign(&signature, libctx, key, message, sizeof message, HEDGED)
           && op_verify(&signature, libctx, key, message, sizeof message)
           && op_verify(&subject->signature, libctx, key, message, sizeof message);
}

static bool encapsulate(OSSL_LIB_CTX *libctx, EVP_PKEY *key)
{
    struct bytes ciphertext, sent, received;

    return op_encapsulate(&ciphertext, &sent, libctx, key)
           && op_decapsulate(&received, libctx, key, &ciphertext) && agree(&sent, &received);
}

/* For an EC key this is forwarded, so that the default provider's form of the key gets made. */
static bool ask_order(const EVP_PKEY *key)
{
    BIGNUM *order = NULL;
    bool ok = EVP_PKEY_get_bn_param(key, "order", &order);

    BN_free(order);
    return ok;
}

bool workout_use(OSSL_LIB_CTX *libctx, const struct subject *subject, EVP_PKEY *key)
{
    const struct kind *kind = subject->material.kind;
    struct bytes secret;

    return (kind->family != FAMILY_EC || ask_order(key))
           && (!kind_signs(kind) || sign(libctx, subject, key))
           && (!kind_derives(kind)
               || (op_derive(&secret, libctx, key, key) && agree(&secret, &subject->secret)))
           && (kind->family != FAMILY_EXCHANGE || encapsulate(libctx, key));
}

bool workout_all(OSSL_LIB_CTX *libctx, const struct subject *subject)
{
    EVP_PKEY *key = key_import(libctx, &subject->material);
    EVP_PKEY *copy = key != NULL ? EVP_PKEY_dup(key) : NULL;
    EVP_PKEY *fresh = copy != NULL ? key_generate(libctx, &subject->material) : NULL;
    EVP_PKEY *read = fresh != NULL ? op_decode(libctx, &subject->file) : NULL;
    struct bytes file;
    bool ok = read != NULL && workout_use(libctx, subject, read)
              && op_encode(&file, copy, EVP_PKEY_KEYPAIR, "DER", NULL)
              && agree(&file, &subject->file)
              && op_encode(&file, fresh, EVP_PKEY_PUBLIC_KEY, "PEM", NULL)
              && op_encode(&file, fresh, EVP_PKEY_KEYPAIR, "PEM", "sesame");

    REQUIRE(!ok || (host_is_ours(copy) && host_is_ours(fresh)));
    EVP_PKEY_free(key);
    EVP_PKEY_free(copy);
    EVP_PKEY_free(fresh);
    EVP_PKEY_free(read);
    return ok;
}

bool workout_handshake(OSSL_LIB_CTX *libctx)
{
    struct bytes output;
    bool ok = op_schedule(&output, libctx, "SHA256", (const uint8_t[32]){1});

    for (size_t i = 0; ok && i < HYBRID_COUNT; i++) {
        EVP_PKEY *key = key_generate_named(libctx, hybrids[i]), *moved = NULL;
        EVP_PKEY *copy = key != NULL ? EVP_PKEY_dup(key) : NULL;
        OSSL_PARAM *params = NULL;

        ok = copy != NULL && encapsulate(libctx, copy);
        if (ok && op_get(&output, key, "priv")) {
            if (EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &params))
                moved = key_from_params(libctx, hybrids[i], EVP_PKEY_KEYPAIR, params);
            ok = moved != NULL && encapsulate(libctx, moved);
        }
        OSSL_PARAM_free(params);
        EVP_PKEY_free(key);
        EVP_PKEY_free(copy);
        EVP_PKEY_free(moved);
    }
    return ok;
}
