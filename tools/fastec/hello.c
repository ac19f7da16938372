#include "hello.h"

#include <openssl/ssl.h>
#include <stdio.h>
#include <string.h>

bool names_own_group(const char *groups)
{
    return strcasestr(groups, "GLS254") != NULL || strcasestr(groups, "EAC3") != NULL;
}

bool is_post_quantum(const char *group)
{
    return strcasestr(group, "MLKEM") != NULL;
}

static unsigned two_bytes(const unsigned char *bytes)
{
    return (unsigned)bytes[0] << 8 | bytes[1];
}

static bool has_share(SSL *server, unsigned group)
{
    const unsigned char *shares;
    size_t len;

    if (!SSL_client_hello_get0_ext(server, TLSEXT_TYPE_key_share, &shares, &len))
        return false;
    for (size_t at = 2; at + 4 <= len; at += 4 + two_bytes(shares + at + 2))
        if (two_bytes(shares + at) == group)
            return true;
    return false;
}

static int read_hello(SSL *server, int *alert, void *arg)
{
    struct offer *offer = arg;
    const unsigned char *list;
    size_t len = 0;

    (void)alert;
    SSL_client_hello_get0_ext(server, TLSEXT_TYPE_supported_groups, &list, &len);
    for (size_t at = 2; at + 2 <= len && offer->count < OFFER_MAX; at += 2) {
        const unsigned group = two_bytes(list + at);
        const char *name = SSL_group_to_name(server, (int)(TLSEXT_nid_unknown | group));

        (void)snprintf(offer->groups[offer->count].name, sizeof offer->groups->name, "%s",
                       name != NULL ? name : "?");
        offer->groups[offer->count++].has_share = has_share(server, group);
    }
    return SSL_CLIENT_HELLO_RETRY;
}

bool offered_groups(struct offer *out)
{
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    SSL *client = context != NULL ? SSL_new(context) : NULL;
    SSL *server = context != NULL ? SSL_new(context) : NULL;
    BIO *near = NULL, *far = NULL;

    out->count = 0;
    if (client != NULL && server != NULL && BIO_new_bio_pair(&near, 0, &far, 0)) {
        SSL_CTX_set_client_hello_cb(context, read_hello, out);
        SSL_set_bio(client, near, near);
        SSL_set_bio(server, far, far);
        (void)SSL_connect(client);
        (void)SSL_accept(server);
    }
    SSL_free(client);
    SSL_free(server);
    SSL_CTX_free(context);
    return out->count > 0;
}
