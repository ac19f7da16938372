/* Generation of drop-in keys. While all settings have their defaults, we only record the group. The
 * first other setting starts stock's generator, and replays the group and the template to it. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "keymgmt.h"
#include "support/error.h"

struct generator {
    const struct dropin_type *type;
    struct provider *provider;
    int selection;
    const char *group;
    struct dropin_key *template; /* whose group overrides the named one */

    const struct stock *stock;
    void *forwarded;           /* stock's generator, or NULL */
    struct twin template_twin; /* stock's generator may point into this */
};

static bool forward_template(struct generator *generator, const struct dropin_key *template)
{
    struct twin twin;

    if (!twin_borrow(&twin, template, TO_ASK))
        return false;

    const int result = STOCK(generator->stock, keymgmt_gen_set_template,
                             KEYMGMT_GEN_SET_TEMPLATE)(generator->forwarded, twin.key);

    twin_return(&generator->template_twin);
    generator->template_twin = twin;
    return result > 0;
}

static void stop_forwarding(struct generator *generator)
{
    if (generator->forwarded != NULL)
        STOCK(generator->stock, keymgmt_gen_cleanup, KEYMGMT_GEN_CLEANUP)(generator->forwarded);
    generator->forwarded = NULL;
}

static bool forward(struct generator *generator)
{
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END};

    if (generator->forwarded != NULL)
        return true;
    generator->stock = stock_find(generator->provider, &generator->type->keymgmt);
    if (generator->stock == NULL)
        return false;
    if (generator->group != NULL)
        params[0] = OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME,
                                                     (char *)generator->group, 0);
    generator->forwarded = STOCK(generator->stock, keymgmt_gen_init, KEYMGMT_GEN_INIT)(
        generator->stock->provctx, generator->selection, params);
    if (generator->forwarded != NULL && generator->template != NULL
        && !forward_template(generator, generator->template))
        stop_forwarding(generator);
    return generator->forwarded != NULL;
}

int dropin_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    struct generator *generator = genctx;
    const char *group = generator->group;
    const OSSL_PARAM *p = params;

    if (generator->forwarded == NULL) {
        while (!params_empty(p) && generator->type->note_setting != NULL
               && generator->type->note_setting(generator->provider, p, &group))
            p++;
        if (params_empty(p)) {
            generator->group = group;
            return 1;
        }
    }
    return forward(generator) ? STOCK(generator->stock, keymgmt_gen_set_params,
                                      KEYMGMT_GEN_SET_PARAMS)(generator->forwarded, params)
                              : 0;
}

/* Reading parameters changes nothing, so the key may still be generated natively afterwards. */
int dropin_gen_get_params(void *genctx, OSSL_PARAM params[])
{
    struct generator *generator = genctx;
    const bool was_forwarded = generator->forwarded != NULL;

    if (!forward(generator))
        return 0;

    OSSL_FUNC_keymgmt_get_params_fn *get =
        STOCK(generator->stock, keymgmt_get_params, KEYMGMT_GEN_GET_PARAMS);
    const int result =
        get != NULL ? get(generator->forwarded, params) : compat_lacks_getter(generator->provider);

    if (!was_forwarded)
        stop_forwarding(generator);
    return result;
}

int dropin_gen_set_template(void *genctx, void *templ)
{
    struct generator *generator = genctx;
    const struct dropin_type *type = generator->type;
    struct dropin_key *template = templ;

    if (template != NULL)
        copy_touched(&template->mark);
    if (!type->has_domains)
        return 1;
    if (template == NULL)
        return 0;
    if (generator->forwarded != NULL || type->group_name == NULL
        || type->group_name(template) == NULL)
        return forward(generator) && forward_template(generator, template);
    dropin_hold(&generator->template, template);
    return 1;
}

void dropin_gen_cleanup(void *genctx)
{
    struct generator *generator = genctx;

    if (generator == NULL)
        return;
    stop_forwarding(generator);
    twin_return(&generator->template_twin);
    dropin_free(generator->template);
    OPENSSL_free(generator);
}

void *dropin_gen_init(struct provider *provider, const struct dropin_type *type, int selection,
                      const OSSL_PARAM params[])
{
    struct generator *generator = allocate(provider, sizeof *generator);

    if (generator == NULL)
        return NULL;
    *generator = (struct generator){.type = type, .provider = provider, .selection = selection};
    if (dropin_gen_set_params(generator, params) > 0)
        return generator;
    dropin_gen_cleanup(generator);
    return NULL;
}

static struct dropin_key *generate_forwarded(struct generator *generator, OSSL_CALLBACK *callback,
                                             void *arg)
{
    if (!forward(generator))
        return NULL;

    const struct stock *stock = generator->stock;
    void *twin = STOCK(stock, keymgmt_gen, KEYMGMT_GEN)(generator->forwarded, callback, arg);
    struct dropin_key *key = dropin_around(generator->provider, generator->type, stock, twin);

    if (key != NULL && (generator->selection & SELECT_KEYPAIR))
        dropin_trace(key, "keygen", key->type->keymgmt.name);
    return key;
}

void *dropin_gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    struct generator *generator = genctx;
    const struct dropin_type *type = generator->type;
    const char *group =
        generator->template != NULL ? type->group_name(generator->template) : generator->group;
    const bool pair = generator->selection & SELECT_KEYPAIR;

    if (generator->forwarded != NULL || type->can_generate == NULL
        || !type->can_generate(generator->provider, group, pair)
        || dropin_steps_aside(generator->provider, type))
        return generate_forwarded(generator, cb, cbarg);

    struct dropin_key *key = dropin_new(generator->provider, type);

    if (key == NULL)
        return NULL;
    if (pair)
        trace(key->provider, "keygen", type->keymgmt.name, group != NULL ? group : "", NATIVE);
    if (type->generate(key, group, pair))
        return key;
    dropin_free(key);
    return NULL;
}
