#include "options.h"

#include <openssl/params.h>
#include <stdlib.h>
#include <string.h>

#include "algorithm.h"
#include "error.h"
#include "option_list.h"
#include "text.h"

/* Each parser returns NULL, or what is wrong with the value. */

static const char *parse_backend(struct options *options, const char *value)
{
    fastec_status status = fastec_backend_select(&options->features, value);

    return status == FASTEC_OK ? NULL : fastec_status_text(status);
}

static const char *parse_accelerate(struct options *options, const char *value)
{
    if (text_equal(value, "all")) {
        options->accelerated = UINT32_MAX;
        return NULL;
    }
    if (text_equal(value, "none"))
        return NULL;

    options->listed = true;
    for (const char *rest = value; rest != NULL;) {
        int target = catalog_find_target(text_next_item(&rest));

        if (target < 0)
            return "expected all, none or a list of names that fastec can accelerate";
        options->accelerated |= UINT32_C(1) << target;
    }
    return NULL;
}

static const char *parse_method(struct options *options, const char *value)
{
    if (strcmp(value, "splitting") == 0)
        options->method = FASTEC_SPLITTING;
    else if (strcmp(value, "atomic") == 0)
        options->method = FASTEC_ATOMIC;
    else
        return "expected splitting or atomic";
    return NULL;
}

static const char *parse_dsa_cache_mb(struct options *options, const char *value)
{
    const size_t digits = strspn(value, "0123456789");
    const unsigned long megabytes = strtoul(value, NULL, 10);

    if (digits == 0 || value[digits] != '\0' || megabytes > 4096)
        return "expected a whole number from 0 to 4096";
    options->dsa_cache_size = megabytes << 20;
    return NULL;
}

static const char *parse_trace(struct options *options, const char *value)
{
    options->trace = strcmp(value, "yes") == 0;
    return options->trace || strcmp(value, "no") == 0 ? NULL : "expected yes or no";
}

#define TABLE_ENTRY(name, fallback) {#name, fallback, parse_##name},

static const struct option {
    const char *name, *fallback;
    const char *(*parse)(struct options *options, const char *value);
} table[] = {FASTEC_OPTIONS(TABLE_ENTRY)};

bool options_read(struct provider *provider)
{
    for (const struct option *option = table; option < table + COUNT(table); option++) {
        const char *value = option->fallback;
        OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(option->name, &value, 0), OSSL_PARAM_END};

        if (!provider->host.get_params(provider->host.handle, request))
            return RAISE(provider, ERROR_OPTION, "cannot read the option %s", option->name);

        const char *fault = option->parse(&provider->options, value);

        if (fault != NULL)
            return RAISE(provider, ERROR_OPTION, "fastec option %s = %s: %s", option->name, value,
                         fault);
    }
    return true;
}
