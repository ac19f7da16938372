/* Makes full TLS 1.3 handshakes with a server on loopback, and reports the server's CPU time. */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "support.h"

static double cpu_ns(pid_t process)
{
    clockid_t clock;
    struct timespec time;

    require(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0,
            "cannot read the server's CPU clock");
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int connect_to(uint16_t port)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct timeval patience = {.tv_sec = 60};
    const int connection = socket(AF_INET, SOCK_STREAM, 0), on = 1;

    require(connection >= 0 && setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0
                && setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0
                && connect(connection, (const struct sockaddr *)&address, sizeof address) == 0,
            "cannot connect");
    return connection;
}

/* Returns once the server has closed the connection, and so has done all its work. */
static void handshake(SSL_CTX *ctx, uint16_t port, const char *group)
{
    const int connection = connect_to(port);
    SSL *ssl = SSL_new(ctx);
    char discarded[1024];

    require(ssl != NULL && SSL_set_fd(ssl, connection) == 1 && SSL_connect(ssl) == 1,
            "the handshake failed");

    const char *agreed = SSL_group_to_name(ssl, (int)SSL_get_negotiated_group(ssl));

    require(agreed != NULL && strcasecmp(agreed, group) == 0, "another group was agreed");
    require(SSL_shutdown(ssl) >= 0, "cannot close the connection");
    while (read(connection, discarded, sizeof discarded) > 0)
        continue;
    SSL_free(ssl);
    close(connection);
}

int main(int argc, char **argv)
{
    require(argc == 5, "usage: bench_server_handshakes PID PORT GROUP COUNT");

    const pid_t server = (pid_t)number_from(argv[1]);
    const uint16_t port = (uint16_t)number_from(argv[2]);
    const char *group = argv[3];
    const size_t count = (size_t)number_from(argv[4]);
    SSL_CTX *ctx = SSL_CTX_new(TLS_client_method());

    require(count > 0, "the count must be positive");
    require(ctx != NULL && SSL_CTX_set_min_proto_version(ctx, TLS1_3_VERSION) == 1
                && SSL_CTX_set1_groups_list(ctx, group) == 1,
            "cannot offer that group");

    const double start = cpu_ns(server);

    for (size_t i = 0; i < count; i++)
        handshake(ctx, port, group);
    printf("{\"ns\": %.0f}\n", (cpu_ns(server) - start) / (double)count);
    SSL_CTX_free(ctx);
    return 0;
}
