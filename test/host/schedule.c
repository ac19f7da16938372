/* Takes TLS 1.3's key schedule through all that uses it, between a libssl with fastec and one
 * without. Any wrong key makes a record fail to open, or the exporters differ.
 *
 * usage: host_schedule OPTIONS SUITE client | server
 *
 * The last argument is the end that has fastec. Prints each stage on standard error once it is
 * done, after the module's trace of it. */
#include <openssl/ssl.h>
#include <string.h>

#include "keys.h"

enum end { CLIENT, SERVER, ENDS };
enum { FLIGHTS_MAX = 20 };

static const char message[] = "message";
static SSL_CTX *contexts[ENDS];
static SSL *ssl[ENDS];

static void done(const char *stage)
{
    fprintf(stderr, "done: %s\n", stage);
}

static void set_up(enum end end, OSSL_LIB_CTX *libctx, const char *suite)
{
    SSL_CTX *ctx = contexts[end] = SSL_CTX_new_ex(libctx, NULL, TLS_method());
    EVP_PKEY *key = key_of(libctx, kind_named("prime256v1"), 1);
    X509 *certificate = X509_new_ex(libctx, NULL);

    REQUIRE(X509_gmtime_adj(X509_getm_notBefore(certificate), 0)
            && X509_gmtime_adj(X509_getm_notAfter(certificate), 0)
            && X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256()) > 0);
    REQUIRE(ctx != NULL && SSL_CTX_set_ciphersuites(ctx, suite)
            && SSL_CTX_use_cert_and_key(ctx, certificate, key, NULL, 1)
            && SSL_CTX_set_max_early_data(ctx, sizeof message));
    X509_free(certificate);
    EVP_PKEY_free(key);
}

static void hang_up(void)
{
    for (enum end end = CLIENT; end < ENDS; end++) {
        SSL_shutdown(ssl[end]);
        SSL_free(ssl[end]);
    }
}

static void dial(void)
{
    BIO *wire[ENDS];

    REQUIRE(BIO_new_bio_pair(&wire[CLIENT], 0, &wire[SERVER], 0));
    for (enum end end = CLIENT; end < ENDS; end++) {
        REQUIRE((ssl[end] = SSL_new(contexts[end])) != NULL);
        SSL_set_bio(ssl[end], wire[end], wire[end]);
        (end == CLIENT ? SSL_set_connect_state : SSL_set_accept_state)(ssl[end]);
    }
}

static void talk(void)
{
    for (int flights = 0; SSL_do_handshake(ssl[CLIENT]) + SSL_do_handshake(ssl[SERVER]) != 2;)
        REQUIRE(flights++ < FLIGHTS_MAX);
    for (size_t turn = 0; turn < 3; turn++) {
        char heard[sizeof message];

        REQUIRE(SSL_write(ssl[turn % 2], message, sizeof message) > 0
                && SSL_read(ssl[1 - turn % 2], heard, sizeof heard) == sizeof heard
                && memcmp(heard, message, sizeof heard) == 0);
    }
}

static void compare_exports(bool early)
{
    static const unsigned char context[] = "context";
    unsigned char keys[ENDS][1000];

    for (enum end end = CLIENT; end < ENDS; end++)
        REQUIRE(early ? SSL_export_keying_material_early(ssl[end], keys[end], sizeof *keys, "label",
                                                         5, context, sizeof context)
                      : SSL_export_keying_material(ssl[end], keys[end], sizeof *keys, "label", 5,
                                                   context, sizeof context, 1));
    REQUIRE(memcmp(keys[CLIENT], keys[SERVER], sizeof *keys) == 0);
}

static void resume(void)
{
    SSL_SESSION *session = SSL_get1_session(ssl[CLIENT]);

    hang_up();
    dial();
    REQUIRE(SSL_set_session(ssl[CLIENT], session));
    SSL_SESSION_free(session);
}

static void send_early_data(void)
{
    char heard[sizeof message];
    size_t len;

    REQUIRE(SSL_write_early_data(ssl[CLIENT], message, sizeof message, &len));
    REQUIRE(SSL_read_early_data(ssl[SERVER], heard, sizeof heard, &len)
                == SSL_READ_EARLY_DATA_SUCCESS
            && len == sizeof message && memcmp(heard, message, len) == 0);
    compare_exports(true);
    REQUIRE(SSL_do_handshake(ssl[CLIENT]) == 1
            && SSL_read_early_data(ssl[SERVER], heard, sizeof heard, &len)
                   == SSL_READ_EARLY_DATA_FINISH);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 4);

    const enum end ours = strcmp(argv[3], "client") == 0 ? CLIENT : SERVER;

    for (enum end end = CLIENT; end < ENDS; end++)
        set_up(end, end == ours ? host_open(argv[1]) : host_open_stock(), argv[2]);
    dial();
    talk();
    done("handshake");
    compare_exports(false);
    done("exporter");
    REQUIRE(SSL_key_update(ssl[CLIENT], SSL_KEY_UPDATE_REQUESTED));
    talk();
    done("key update");
    resume();
    talk();
    REQUIRE(SSL_session_reused(ssl[CLIENT]));
    done("resumption");
    resume();
    send_early_data();
    talk();
    REQUIRE(SSL_get_early_data_status(ssl[CLIENT]) == SSL_EARLY_DATA_ACCEPTED);
    done("early data");
    hang_up();
    return 0;
}
