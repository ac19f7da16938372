/* The CPU time of one end of a TLS 1.3 handshake, under each of two configs. The other end runs
 * under the second, unless the groups differ, since that then lacks the first's.
 *
 * The client verifies the server's chain, and a mutual end is a server that verifies the same chain
 * from the client. `lean` is AES-128 without tickets, in place of OpenSSL's defaults. */
#include <openssl/ssl.h>
#include <stdio.h>
#include <string.h>

#include "arguments.h"
#include "handshake.h"

enum { CONFIGS = 2, FIXED_ARGUMENTS = 7 };

struct site {
    const char *key, *chain, *root;
    bool mutual, lean;
};

static SSL_CTX *context_for(enum end end, const char *config, const char *group,
                            const struct site *site)
{
    SSL_CTX *ctx = handshake_context(library_from(config), group);

    require(ctx != NULL, "cannot offer that group");
    if (site->lean)
        require(SSL_CTX_set_ciphersuites(ctx, "TLS_AES_128_GCM_SHA256") == 1
                    && SSL_CTX_set_num_tickets(ctx, 0) == 1,
                "cannot choose the suite");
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

int main(int argc, char **argv)
{
    require(
        argc == FIXED_ARGUMENTS + 2 * CONFIGS,
        "usage: bench_libssl_handshakes ROUNDS client|server|mutual default|lean KEY CHAIN ROOT "
        "CONFIG CONFIG GROUP GROUP");

    const enum end timed = strcmp(argv[2], "client") == 0 ? CLIENT : SERVER;
    const struct site site = {argv[4], argv[5], argv[6], strcmp(argv[2], "mutual") == 0,
                              strcmp(argv[3], "lean") == 0};
    char **configs = argv + FIXED_ARGUMENTS, **groups = configs + CONFIGS;
    const bool stock_has_group = strcmp(groups[0], groups[1]) == 0;
    struct link links[CONFIGS];

    for (size_t i = 0; i < CONFIGS; i++)
        for (enum end end = CLIENT; end < ENDS; end++)
            links[i].ends[end] = context_for(end, configs[end != timed && stock_has_group ? 1 : i],
                                             groups[i], &site);
    require(handshake_race(links, CONFIGS, timed, (size_t)number_from(argv[1])),
            "a handshake failed");
    for (size_t i = 0; i < CONFIGS; i++)
        printf("{\"ns\": %.0f, \"openssl\": \"%s\"}\n", links[i].ns,
               OpenSSL_version(OPENSSL_VERSION_STRING));
    return 0;
}
