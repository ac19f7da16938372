/* Whether the module computes the right results on this machine. */
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <string.h>

#include "checks.h"
#include "common/messages.h"
#include "common/module.h"

enum { BYTES_MAX = 128 };

/* The first vector of each file in test/data/vectors. The output is the shared secret or, with no
 * peer, the deterministic signature of the empty message. */
static const struct answer {
    const char *name, *private_key, *public_key, *peer, *output;
} answers[] = {
    {.name = "GLS254",
     .private_key = "8523f35fa1c04080999a3e4047d0fa68a8c778a9a5bf065789d9a337e04ce800",
     .public_key = "f223c6696869f0418ddaf0ac46be2620ed610384a91040ac82a57f56444cdd28",
     .peer = "cce4421aae28cd1bed3052ab1abc6e170ff81b89138221a9ee8f81e8ac44e500",
     .output = "87372217680a474a179dbc38e878f603af3206fde005baab7d1f759df1ab905e"},
    {.name = "EAC331",
     .private_key = "2ea62c48ba1617fded18db55fb8705ffa3c8a8db57373b760c7387cb16331af7",
     .public_key = "04071ca228343f764f048df88e6a3018e0168b4c74636415b8edfd4afc1054cb"
                   "c92247519926d018ede4bb05a78aec8fd1adf205de8af974fcc843e24e32aa78"
                   "5caf369933a61b3fdb290e56b6c17c4613e943a680",
     .peer = "04076fd03371e2eee7cfed72932d8e0f3925f78432aa06e8a8dbc3b7a0033a01"
             "526abad844390eec5f70010429c851db399f06d5f22315672e910751dbba34ca"
             "4e0fb5de3d90a34149fcf7634c1898f4eecb6c8c6c",
     .output = "01ebc4e090900707fec18bfec136af653d11036f03e5249e2e5cdd524d5cb69d"
               "49c00e30065e4ad83ac3"},
    {.name = "EAC358",
     .private_key = "162cc82c756bbe91087a8b8f135f4d85be0c5905e19b4f19dd17b55d32ca687a",
     .public_key = "041fadce9bdb724a8b1aebb33a2e4689925e2462451e488f1080a34915768f58"
                   "0bc7c4ec5dce667ce8bf307953ab1a24c4353b2fdcab83f7d49dcb4ba126d806"
                   "2ec02b382c43eed4c6b4bf8713c457db3c216c0884ecea48b25a46",
     .peer = "040f9f607e18009e971c1f6e10343645df4a8d5749241316a73037e2d99403ac"
             "df6ed42aba5ab07105567e8f4e9a17280b31b34a8e5bf372be8e84589ac71569"
             "4c050eaa42f982516b261ee9470fdf013f1fd6bc55497a1be6a4ee",
     .output = "0ebf39dc031a220490e9dadea2ec63398f94d3261d4bca30099f0ca8610806f7"
               "292b9e13fa4d2fbb0a7d712c5f"},
    {.name = "GLS254-SCHNORR",
     .private_key = "9e4ee62f4a6703b34842cb898d8878dd74ff9a5de586f869a0e220995797c3b1",
     .public_key = "c82e92369af894bdff724aff6ff8f20b09e72df9d10f32b290c118c42f3f3039",
     .output = "d1c48d776b595f6f1507beb1f3fb3c0e7b10605fc712b88b529f2d6bfa6dfa82"
               "f6fa7cb84b2321a7bca30af03cd4446a8474d5c33c610b546fa84e07347ea909"},
};

struct bytes {
    unsigned char data[BYTES_MAX];
    size_t len;
};

static struct bytes from_hex(const char *hex)
{
    struct bytes bytes = {.len = 0};

    OPENSSL_hexstr2buf_ex(bytes.data, sizeof bytes.data, &bytes.len, hex, '\0');
    return bytes;
}

static bool same(struct bytes a, struct bytes b)
{
    return a.len == b.len && memcmp(a.data, b.data, a.len) == 0;
}

/* Returns the context that derived the secret, or NULL. */
static EVP_PKEY_CTX *derive(struct bytes *out, EVP_PKEY *key, EVP_PKEY *peer, const char *query)
{
    EVP_PKEY_CTX *ctx = key != NULL ? EVP_PKEY_CTX_new_from_pkey(NULL, key, query) : NULL;

    if (ctx != NULL && peer != NULL && EVP_PKEY_derive_init(ctx) > 0
        && EVP_PKEY_derive_set_peer(ctx, peer) > 0
        && EVP_PKEY_derive(ctx, out->data, &out->len) > 0)
        return ctx;
    EVP_PKEY_CTX_free(ctx);
    return NULL;
}

static bool derive_with_peer(struct bytes *out, EVP_PKEY *key, const struct answer *answer)
{
    const struct bytes share = from_hex(answer->peer);
    EVP_PKEY *peer =
        EVP_PKEY_new_raw_public_key_ex(NULL, answer->name, NULL, share.data, share.len);
    EVP_PKEY_CTX *ctx = derive(out, key, peer, NULL);
    const bool ok = ctx != NULL;

    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_free(peer);
    return ok;
}

static bool sign_and_verify(struct bytes *out, EVP_PKEY *key)
{
    static const unsigned char empty[1];
    unsigned deterministic = 1;
    const OSSL_PARAM params[] = {OSSL_PARAM_uint("nonce-type", &deterministic), OSSL_PARAM_END};
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    bool ok = ctx != NULL && EVP_PKEY_sign_init_ex(ctx, params) > 0
              && EVP_PKEY_sign(ctx, out->data, &out->len, empty, 0) > 0
              && EVP_PKEY_verify_init(ctx) > 0
              && EVP_PKEY_verify(ctx, out->data, out->len, empty, 0) > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok;
}

static bool is_right(const struct answer *answer)
{
    const struct bytes secret = from_hex(answer->private_key);
    struct bytes public_key = {.len = BYTES_MAX}, output = {.len = BYTES_MAX};
    EVP_PKEY *key =
        EVP_PKEY_new_raw_private_key_ex(NULL, answer->name, NULL, secret.data, secret.len);
    bool ok =
        key != NULL && EVP_PKEY_get_raw_public_key(key, public_key.data, &public_key.len)
        && (answer->peer ? derive_with_peer(&output, key, answer) : sign_and_verify(&output, key))
        && same(public_key, from_hex(answer->public_key)) && same(output, from_hex(answer->output));

    EVP_PKEY_free(key);
    return ok;
}

void check_answers(void)
{
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        if (is_right(&answers[i])) {
            report("known answer", "%s is right", answers[i].name);
            continue;
        }
        problem("%s fails its known-answer test: %s", answers[i].name, first_error());
        cure(BAD_BUILD);
    }
}

void check_exchange(void)
{
    struct bytes secret = {.len = BYTES_MAX}, expected = {.len = BYTES_MAX};
    int native = 1;
    OSSL_PARAM request[] = {OSSL_PARAM_int("fastec-native", &native), OSSL_PARAM_END};
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "X25519");
    EVP_PKEY *peer = EVP_PKEY_Q_keygen(NULL, "provider=default", "X25519");
    EVP_PKEY_CTX *ctx = derive(&secret, key, peer, NULL);
    EVP_PKEY_CTX *reference = derive(&expected, peer, key, "provider=default");

    if (ctx != NULL && reference != NULL && same(secret, expected)) {
        EVP_PKEY_CTX_get_params(ctx, request);
        report("exchange", "X25519 by %s%s", provider_name(EVP_PKEY_CTX_get0_provider(ctx)),
               native ? "" : ", which forwards to the default provider");
    } else {
        problem("X25519 does not agree with the default provider's: %s", first_error());
        cure(BAD_BUILD);
    }
    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_CTX_free(reference);
    EVP_PKEY_free(key);
    EVP_PKEY_free(peer);
}
