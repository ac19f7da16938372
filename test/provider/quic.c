/* A QUIC connection on loopback between two library contexts, with a key update. It needs the
 * headers of OpenSSL 3.5, so its test compiles it.
 *
 * usage: quic CLIENT_CONFIG SERVER_CONFIG CERTIFICATE KEY */
#include <arpa/inet.h>
#include <openssl/err.h>
#include <openssl/quic.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))

enum { POLLS_MAX = 60000 };

static const unsigned char protocol[] = "\4test";
static SSL *client, *listener;

static void fail(const char *condition)
{
    ERR_print_errors_fp(stderr);
    fprintf(stderr, "failed: %s\n", condition);
    exit(EXIT_FAILURE);
}

static int choose_protocol(SSL *ssl, const unsigned char **out, unsigned char *len,
                           const unsigned char *in, unsigned in_len, void *arg)
{
    *out = protocol + 1;
    *len = protocol[0];
    return SSL_TLSEXT_ERR_OK;
}

static SSL_CTX *context_for(const char *config, const SSL_METHOD *method)
{
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();

    REQUIRE(OSSL_LIB_CTX_load_config(libctx, config) > 0);
    return SSL_CTX_new_ex(libctx, NULL, method);
}

static void wait_a_little(void)
{
    static int polls;

    REQUIRE(polls++ < POLLS_MAX);
    SSL_handle_events(client);
    SSL_handle_events(listener);
    poll(NULL, 0, 1);
}

static void pass(SSL *from, SSL *to)
{
    char heard[sizeof "message"];

    while (SSL_write(from, "message", sizeof heard) <= 0)
        wait_a_little();
    while (SSL_read(to, heard, sizeof heard) <= 0)
        wait_a_little();
    REQUIRE(strcmp(heard, "message") == 0);
}

int main(int argc, char **argv)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int near = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    const int far = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    SSL_CTX *serving = context_for(argv[2], OSSL_QUIC_server_method());
    SSL *server = NULL;

    REQUIRE(bind(far, (struct sockaddr *)&address, sizeof address) == 0
            && getsockname(far, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0
            && connect(near, (struct sockaddr *)&address, sizeof address) == 0);
    REQUIRE(SSL_CTX_use_certificate_chain_file(serving, argv[3])
            && SSL_CTX_use_PrivateKey_file(serving, argv[4], SSL_FILETYPE_PEM));
    SSL_CTX_set_alpn_select_cb(serving, choose_protocol, NULL);
    listener = SSL_new_listener(serving, 0);
    client = SSL_new(context_for(argv[1], OSSL_QUIC_client_method()));
    REQUIRE(SSL_set_fd(listener, far) && SSL_set_blocking_mode(listener, 0) && SSL_listen(listener)
            && SSL_set_fd(client, near) && SSL_set_blocking_mode(client, 0)
            && SSL_set_alpn_protos(client, protocol, sizeof protocol - 1) == 0);
    while (SSL_connect(client) != 1)
        wait_a_little();
    while ((server = SSL_accept_connection(listener, SSL_ACCEPT_CONNECTION_NO_BLOCK)) == NULL)
        wait_a_little();
    for (int round = 0; round < 3; round++) {
        REQUIRE(round != 1 || SSL_key_update(client, SSL_KEY_UPDATE_NOT_REQUESTED));
        pass(client, server);
        pass(server, client);
    }
    puts(SSL_get0_group_name(client));
    return 0;
}
