/* Whole TLS handshakes in libcrypto's ASYNC jobs, whose stacks are 32 KB of heap with no guard.
 *
 * usage: host_jobs OPTIONS GROUP...
 *
 * Each kind of key that TLS can sign with serves in the certificates, and each group with a
 * P-256 one. Prints each with the fewest bytes that any job left untouched. */
#include <openssl/async.h>
#include <openssl/ssl.h>
#include <string.h>

#include "heap.h"
#include "keys.h"
#include "stack.h"

enum { JOB_STACK = 32768, FLIGHTS_MAX = 8 };

static size_t least;

static void allocated(void *block)
{
    if (heap_block_size(block) >= JOB_STACK)
        memset(block, STACK_PAINT, JOB_STACK);
}

static void freeing(void *block, size_t size, const char *file)
{
    if (size >= JOB_STACK && strstr(file, "async") != NULL
        && stack_untouched(block, STACK_PAINT) < least)
        least = stack_untouched(block, STACK_PAINT);
}

static SSL_CTX *context_new(OSSL_LIB_CTX *libctx, const struct kind *kind)
{
    EVP_PKEY *key = key_of(libctx, kind, 1);
    X509 *certificate = X509_new_ex(libctx, NULL);
    SSL_CTX *ctx = SSL_CTX_new_ex(libctx, NULL, TLS_method());

    REQUIRE(host_is_ours(key) && ctx != NULL && certificate != NULL
            && X509_gmtime_adj(X509_getm_notBefore(certificate), -60)
            && X509_gmtime_adj(X509_getm_notAfter(certificate), 3600)
            && X509_set_pubkey(certificate, key)
            && X509_sign(certificate, key, kind_is_bytes(kind) ? NULL : EVP_sha256()));
    SSL_CTX_set_security_level(ctx, 0);
    SSL_CTX_set_mode(ctx, SSL_MODE_ASYNC);
    SSL_CTX_set_verify(ctx, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(ctx), X509_V_FLAG_CHECK_SS_SIGNATURE);
    REQUIRE(SSL_CTX_use_certificate(ctx, certificate) && SSL_CTX_use_PrivateKey(ctx, key));
    X509_free(certificate);
    EVP_PKEY_free(key);
    return ctx;
}

static void shake(SSL_CTX *const ctx[2])
{
    SSL *client = SSL_new(ctx[0]), *server = SSL_new(ctx[1]);
    BIO *near, *far;

    REQUIRE(client != NULL && server != NULL && BIO_new_bio_pair(&near, 0, &far, 0));
    SSL_set_bio(client, near, near);
    SSL_set_bio(server, far, far);
    for (int flights = 0; SSL_connect(client) + SSL_accept(server) != 2; flights++)
        REQUIRE(flights < FLIGHTS_MAX);
    REQUIRE(SSL_get0_peer_certificate(server) != NULL);
    SSL_free(client);
    SSL_free(server);
}

static void examine(const char *options, const struct kind *kind, const char *group, int version)
{
    OSSL_LIB_CTX *libctx = host_open(options);
    /* Not every libssl has a cipher suite for a server's DSA key. */
    SSL_CTX *const ctx[2] = {
        context_new(libctx, kind),
        context_new(libctx, kind->family == FAMILY_DSA ? kind_named("prime256v1") : kind)};

    for (size_t i = 0; i < COUNT(ctx); i++)
        REQUIRE(SSL_CTX_set1_groups_list(ctx[i], group)
                && SSL_CTX_set_max_proto_version(ctx[i], version)
                && X509_STORE_add_cert(SSL_CTX_get_cert_store(ctx[i]),
                                       SSL_CTX_get0_certificate(ctx[1 - i])));
    least = SIZE_MAX;
    /* A DSA domain builds its table during one of these. */
    for (int left = kind->family == FAMILY_DSA ? 64 : 1; left > 0; left--)
        shake(ctx);
    ASYNC_cleanup_thread();
    REQUIRE(least != SIZE_MAX);
    printf("%s %s %s %zu\n", kind->name, group, version == TLS1_2_VERSION ? "1.2" : "1.3", least);
    SSL_CTX_free(ctx[0]);
    SSL_CTX_free(ctx[1]);
    OSSL_LIB_CTX_free(libctx);
}

static bool is_in_tls(const struct kind *kind)
{
    return OPENSSL_version_major() < 4 || strcmp(kind->name, "secp256k1") != 0;
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 2);
    heap_watch((struct heap_hooks){.allocated = allocated, .freeing = freeing});
    for (const struct kind *kind = kinds; kind < kinds + KIND_COUNT; kind++)
        if ((kind->family == FAMILY_EC || kind->family == FAMILY_DSA) && is_in_tls(kind))
            examine(argv[1], kind, kind->family == FAMILY_EC ? kind->name : "P-256",
                    TLS1_2_VERSION);
    examine(argv[1], kind_named("secp521r1"), "secp521r1", TLS1_3_VERSION);
    examine(argv[1], kind_named("ED25519"), "X25519", TLS1_2_VERSION);
    examine(argv[1], kind_named("ED25519"), "X25519", TLS1_3_VERSION);
    if (OPENSSL_version_major() > 3 || OPENSSL_version_minor() >= 2)
        examine(argv[1], kind_named("GLS254-SCHNORR"), "GLS254", TLS1_3_VERSION);
    for (int i = 2; i < argc; i++)
        examine(argv[1], kind_named("prime256v1"), argv[i], TLS1_3_VERSION);
    return 0;
}
