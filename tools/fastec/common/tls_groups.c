#include "tls_groups.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <string.h>

static void add_name(struct group_names *known, const OSSL_PARAM group[], const char *key)
{
    if (known->count == GROUP_NAMES_MAX)
        return;

    struct group_name *next = &known->names[known->count];
    char *name = next->name;

    if (OSSL_PARAM_get_utf8_string(OSSL_PARAM_locate_const(group, key), &name, GROUP_NAME_MAX)
        && OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(group, OSSL_CAPABILITY_TLS_GROUP_ID),
                               &next->id))
        known->count++;
}

static int add_group(const OSSL_PARAM group[], void *known)
{
    add_name(known, group, OSSL_CAPABILITY_TLS_GROUP_NAME);
    add_name(known, group, OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL);
    return 1;
}

static int add_provider(OSSL_PROVIDER *provider, void *known)
{
    OSSL_PROVIDER_get_capabilities(provider, "TLS-GROUP", add_group, known);
    return 1;
}

void list_group_names(struct group_names *out)
{
    out->count = 0;
    OSSL_PROVIDER_do_all(NULL, add_provider, out);
}

const struct group_name *find_group(const struct group_names *known, const char *name)
{
    for (size_t i = 0; i < known->count; i++)
        if (strcasecmp(known->names[i].name, name) == 0)
            return &known->names[i];
    return NULL;
}

int group_position(const struct group_list *list, unsigned id)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->groups[i].id == id)
            return (int)i;
    return -1;
}

bool names_own_group(const char *groups)
{
    return strcasestr(groups, "GLS254") != NULL || strcasestr(groups, "EAC3") != NULL;
}

bool is_post_quantum(const char *group)
{
    return strcasestr(group, "MLKEM") != NULL;
}

const char *classical_before_post_quantum(const struct group_list *offered)
{
    const char *classical = NULL;

    for (size_t i = 0; i < offered->count; i++) {
        const bool post_quantum = is_post_quantum(offered->groups[i].name);

        if (classical == NULL && !post_quantum)
            classical = offered->groups[i].name;
        else if (classical != NULL && post_quantum && offered->groups[i].has_share)
            return classical;
    }
    return NULL;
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

static int read_client_hello(SSL *server, int *alert, void *arg)
{
    struct group_list *offered = arg;
    const unsigned char *list;
    size_t len = 0;

    (void)alert;
    SSL_client_hello_get0_ext(server, TLSEXT_TYPE_supported_groups, &list, &len);
    for (size_t at = 2; at + 2 <= len && offered->count < GROUPS_MAX; at += 2) {
        const unsigned group = two_bytes(list + at);
        const char *name = SSL_group_to_name(server, (int)(TLSEXT_nid_unknown | group));

        (void)snprintf(offered->groups[offered->count].name, sizeof offered->groups->name, "%s",
                       name != NULL ? name : "?");
        offered->groups[offered->count].id = group;
        offered->groups[offered->count++].has_share = has_share(server, group);
    }
    return SSL_CLIENT_HELLO_RETRY;
}

bool offered_groups(struct group_list *out)
{
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    SSL *client = context != NULL ? SSL_new(context) : NULL;
    SSL *server = context != NULL ? SSL_new(context) : NULL;
    BIO *near = NULL, *far = NULL;

    out->count = 0;
    if (client != NULL && server != NULL && BIO_new_bio_pair(&near, 0, &far, 0)) {
        SSL_CTX_set_client_hello_cb(context, read_client_hello, out);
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
