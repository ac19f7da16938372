#include "options.h"

#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#include "option_list.h"
#include "support/error.h"
#include "support/text.h"

bool option_is_yes(const char *value)
{
    return text_listed(text_of(value), "yes:on:true:1");
}

bool option_is_no(const char *value)
{
    return text_listed(text_of(value), "no:off:false:0");
}

static const char *parse_backend(struct provider *provider, const char *value)
{
    fastec_status status = fastec_backend_select(&provider->options.backends, value);

    return status == FASTEC_OK ? NULL : fastec_status_text(status);
}

static const char *parse_own_keys(struct provider *provider, const char *value)
{
    provider->options.own_keys = option_is_yes(value);
    return provider->options.own_keys || option_is_no(value) ? NULL : "expected yes or no";
}

static const char *parse_trace(struct provider *provider, const char *value)
{
    if (option_is_yes(value))
        provider->options.trace = TRACE_YES;
    else if (strcmp(value, "once") == 0)
        provider->options.trace = TRACE_ONCE;
    else if (!option_is_no(value))
        return "expected yes, no or once";
    return NULL;
}

static bool parse_one(struct provider *provider, const struct option *option)
{
    const char *value = option->fallback;
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(option->name, &value, 0), OSSL_PARAM_END};

    if (!provider->host.get_params(provider->host.handle, request))
        return RAISE(provider, ERROR_OPTION, "cannot read the option %s", option->name);

    struct text trimmed = text_trim(text_of(value), " \t,");
    char *plain = allocate(provider, trimmed.len + 1);

    if (plain == NULL)
        return false;
    text_lower(plain, trimmed);

    const char *fault = option->parse(provider, plain);

    OPENSSL_free(plain);
    return fault == NULL
           || RAISE(provider, ERROR_OPTION, "fastec option %s = %s: %s", option->name, value,
                    fault);
}

bool options_parse(struct provider *provider, const struct option table[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!parse_one(provider, &table[i]))
            return false;
    return true;
}

bool options_read(struct provider *provider)
{
    static const struct option table[] = {PROVIDER_OPTIONS(OPTION_ENTRY)};

    return options_parse(provider, table, COUNT(table));
}
