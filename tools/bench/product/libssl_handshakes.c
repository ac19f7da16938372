/* Full TLS 1.3 handshakes in memory, and the CPU time of one end under each of two configs. The
 * other end always runs under the second, and the client verifies the server's chain. A
 * mutual end is a server that verifies the same chain from the client. */
#include <math.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "arguments.h"
#include "interleave.h"

enum end { CLIENT, SERVER, ENDS };
enum { CONFIGS = 2, BATCH = 3 };

struct site {
    const char *group, *key, *chain, *root;
    bool mutual;
};

static SSL_CTX *context_for(enum end end, const char *config, const struct site *site)
{
    SSL_CTX *ctx = SSL_CTX_new_ex(library_from(config), NULL,
                                  end == SERVER ? TLS_server_method() : TLS_client_method());

    require(ctx != NULL && SSL_CTX_set_min_proto_version(ctx, TLS1_3_VERSION) == 1
                && SSL_CTX_set_ciphersuites(ctx, "TLS_AES_128_GCM_SHA256") == 1
                && SSL_CTX_set1_groups_list(ctx, site->group) == 1,
            "cannot offer that group");
    require(SSL_CTX_set_num_tickets(ctx, 0) == 1, "cannot do without tickets");
    if (end == SERVER || site->mutual)
        require(SSL_CTX_use_certificate_chain_file(ctx, site->chain) == 1
                    && SSL_CTX_use_PrivateKey_file(ctx, site->key, SSL_FILETYPE_PEM) == 1,
                "cannot load the chain and its key");
    if (end == CLIENT || site->mutual) {
        require(SSL_CTX_load_verify_file(ctx, site->root) == 1, "cannot load the root");
        SSL_CTX_set_verify(ctx, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    }
    return ctx;
}

/* Adds the CPU time since the last call to `account`. */
static void charge(double *account)
{
    static struct timespec last;
    struct timespec now;

    require(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0, "cannot read the CPU clock");
    *account += (double)(now.tv_sec - last.tv_sec) * 1e9 + (double)(now.tv_nsec - last.tv_nsec);
    last = now;
}

static void handshake(double ns[ENDS], SSL_CTX *const contexts[ENDS])
{
    BIO *wire[ENDS];
    SSL *ssl[ENDS];
    double neither = 0;

    require(BIO_new_bio_pair(&wire[CLIENT], 0, &wire[SERVER], 0) == 1, "out of memory");
    charge(&neither);
    for (enum end end = CLIENT; end < ENDS; end++) {
        ssl[end] = SSL_new(contexts[end]);
        require(ssl[end] != NULL, "out of memory");
        SSL_set_bio(ssl[end], wire[end], wire[end]);

        const int result = end == SERVER ? SSL_accept(ssl[end]) : SSL_connect(ssl[end]);

        require(SSL_get_error(ssl[end], result) == SSL_ERROR_WANT_READ, "the hello failed");
        charge(&ns[end]);
    }
    for (enum end end = CLIENT; end < ENDS; end++) {
        require(SSL_do_handshake(ssl[end]) == 1, "the handshake failed");
        charge(&ns[end]);
    }
    for (enum end end = CLIENT; end < ENDS; end++) {
        SSL_free(ssl[end]);
        charge(&ns[end]);
    }
}

int main(int argc, char **argv)
{
    require(argc == 7 + CONFIGS, "usage: bench_libssl_handshakes ROUNDS client|server|mutual GROUP "
                                 "KEY CHAIN ROOT CONFIG CONFIG");

    const size_t rounds = (size_t)number_from(argv[1]);
    const enum end timed = strcmp(argv[2], "client") == 0 ? CLIENT : SERVER;
    const struct site site = {argv[3], argv[4], argv[5], argv[6], strcmp(argv[2], "mutual") == 0};
    char **configs = argv + 7;
    SSL_CTX *contexts[CONFIGS][ENDS];
    double best[CONFIGS] = {INFINITY, INFINITY};

    for (size_t i = 0; i < CONFIGS; i++)
        for (enum end end = CLIENT; end < ENDS; end++)
            contexts[i][end] = context_for(end, configs[end == timed ? i : CONFIGS - 1], &site);
    for (size_t turn = 0; turn < rounds * CONFIGS; turn++) {
        double ns[ENDS] = {0};

        if (turn % CONFIGS == 0)
            interleave_round();
        for (size_t i = 0; i < BATCH; i++)
            handshake(ns, contexts[turn % CONFIGS]);
        best[turn % CONFIGS] = fmin(best[turn % CONFIGS], ns[timed] / BATCH);
    }
    for (size_t i = 0; i < CONFIGS; i++)
        printf("{\"ns\": %.0f, \"openssl\": \"%s\"}\n", best[i],
               OpenSSL_version(OPENSSL_VERSION_STRING));
    return 0;
}
