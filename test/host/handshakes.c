/* TLS 1.3 handshakes in memory, over each group in turn, with an ECDSA certificate.
 *
 * usage: host_handshakes COUNT GROUP...
 *
 * Prints the blocks in use and the peak resident kilobytes, once warm and again after COUNT more.
 */
#include <openssl/ssl.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/resource.h>

#include "heap.h"
#include "keys.h"

enum { WARM_UP = 200, FLIGHTS_MAX = 8 };

static X509 *self_signed(OSSL_LIB_CTX *libctx, EVP_PKEY *key)
{
    X509 *certificate = X509_new_ex(libctx, NULL);

    REQUIRE(certificate != NULL && X509_gmtime_adj(X509_getm_notBefore(certificate), 0)
            && X509_gmtime_adj(X509_getm_notAfter(certificate), 3600)
            && X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256()));
    return certificate;
}

static void shake(SSL_CTX *ctx, const char *group)
{
    SSL *client = SSL_new(ctx), *server = SSL_new(ctx);
    BIO *near, *far;

    REQUIRE(client != NULL && server != NULL && BIO_new_bio_pair(&near, 0, &far, 0));
    REQUIRE(SSL_set1_groups_list(client, group) && SSL_set1_groups_list(server, group));
    SSL_set_bio(client, near, near);
    SSL_set_bio(server, far, far);
    for (int flights = 0; SSL_connect(client) + SSL_accept(server) != 2; flights++)
        REQUIRE(flights < FLIGHTS_MAX);
    REQUIRE(strcasecmp(SSL_group_to_name(server, SSL_get_negotiated_group(server)), group) == 0);
    SSL_free(client);
    SSL_free(server);
}

static void shake_and_report(SSL_CTX *ctx, long count, char **groups, int group_count)
{
    struct rusage usage;

    for (long i = 0; i < count; i++)
        shake(ctx, groups[i % group_count]);
    REQUIRE(getrusage(RUSAGE_SELF, &usage) == 0);
    printf("%zu %ld\n", heap_blocks_in_use(), usage.ru_maxrss);
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 2);
    heap_watch((struct heap_hooks){0});

    OSSL_LIB_CTX *libctx = host_open(ALL_NATIVE);
    EVP_PKEY *key = key_of(libctx, kind_named("prime256v1"), 1);
    X509 *certificate = self_signed(libctx, key);
    SSL_CTX *ctx = SSL_CTX_new_ex(libctx, NULL, TLS_method());

    REQUIRE(host_is_ours(key) && ctx != NULL && SSL_CTX_use_certificate(ctx, certificate)
            && SSL_CTX_use_PrivateKey(ctx, key) && SSL_CTX_set_num_tickets(ctx, 0));
    SSL_CTX_set_session_cache_mode(ctx, SSL_SESS_CACHE_OFF);
    shake_and_report(ctx, WARM_UP, argv + 2, argc - 2);
    shake_and_report(ctx, strtol(argv[1], NULL, 10), argv + 2, argc - 2);
    SSL_CTX_free(ctx);
    X509_free(certificate);
    EVP_PKEY_free(key);
    OSSL_LIB_CTX_free(libctx);
    return 0;
}
