#include "options.h"

#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

#include "alg/dropin/ec/ec.h"
#include "option_list.h"
#include "support/error.h"

/* TLS and SEC 2 know P-256 by a name that libcrypto's keys do not take. */
static int find_target(struct text name)
{
    if (text_is(name, "DSA"))
        return TARGET_DSA;
    if (text_is(name, "X25519"))
        return TARGET_X25519;
    if (text_is(name, "ED25519"))
        return TARGET_ED25519;
    return ec_curve_index(text_is(name, "secp256r1") ? text_of("P-256") : name);
}

static const char *parse_accelerate(struct provider *provider, const char *value)
{
    struct catalog_state *state = provider->catalog;

    if (strcmp(value, "all") == 0 || option_is_yes(value)) {
        state->accelerated = UINT64_MAX;
        return NULL;
    }
    if (strcmp(value, "none") == 0 || option_is_no(value))
        return NULL;

    state->listed = true;
    for (const char *rest = value; rest != NULL;) {
        struct text name = text_next_item(&rest, ',');
        int target = find_target(name);

        if (target >= 0)
            state->accelerated |= UINT64_C(1) << target;
        else if (name.len != 0 || *value == '\0')
            return "expected all, none or a list of names that fastec can accelerate";
    }
    return NULL;
}

static const char *parse_method(struct provider *provider, const char *value)
{
    if (strcmp(value, "splitting") == 0)
        provider->catalog->method = FASTEC_SPLITTING;
    else if (strcmp(value, "atomic") == 0)
        provider->catalog->method = FASTEC_ATOMIC;
    else
        return "expected splitting or atomic";
    return NULL;
}

static const char *parse_megabytes(size_t *bytes, const char *value)
{
    const size_t digits = strspn(value, "0123456789");
    const unsigned long megabytes = strtoul(value, NULL, 10);

    if (digits == 0 || value[digits] != '\0' || megabytes > 4096)
        return "expected a whole number from 0 to 4096";
    *bytes = megabytes << 20;
    return NULL;
}

static const char *parse_dsa_cache_mb(struct provider *provider, const char *value)
{
    return parse_megabytes(&provider->tables->capacities[FOR_SIGNING], value);
}

static const char *parse_verify_cache_mb(struct provider *provider, const char *value)
{
    return parse_megabytes(&provider->tables->capacities[FOR_VERIFYING], value);
}

bool catalog_start(struct provider *provider)
{
    static const struct option table[] = {DROPIN_OPTIONS(OPTION_ENTRY)};

    provider->catalog = allocate(provider, sizeof *provider->catalog);
    if (provider->catalog == NULL)
        return false;
    provider->tables = &provider->catalog->tables;
    provider->tables->provider = provider;
    return options_parse(provider, table, COUNT(table));
}

void catalog_release(struct provider *provider)
{
    if (provider->catalog != NULL)
        table_cache_release(provider->tables);
    OPENSSL_free(provider->catalog);
}
