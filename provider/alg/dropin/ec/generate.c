/* EC key generation. While the caller asks only for a plain key we note the curve. At the first
 * request for anything else, the default provider's generator is started and brought up to date. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "alg/dropin/forward/generator.h"
#include "ec.h"
#include "support/error.h"
#include "support/random.h"

struct generator {
    struct provider *provider;
    int selection;
    const struct fastec_curve *named;
    struct wrapped_key *template; /* a plain key, whose curve overrides the named one */
    void *forwarded;
};

static bool forward(struct generator *generator)
{
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END};

    if (generator->forwarded != NULL)
        return true;
    if (generator->named != NULL)
        params[0] = OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME,
                                                     (char *)generator->named->domain->name, 0);

    void *forwarded = wrapped_gen_init(generator->provider, &ec_type, generator->selection, params);

    if (forwarded != NULL
        && (generator->template == NULL
            || wrapped_gen_set_template(forwarded, generator->template)))
        generator->forwarded = forwarded;
    else
        wrapped_gen_cleanup(forwarded);
    return generator->forwarded != NULL;
}

static bool note_plain(struct generator *generator, const OSSL_PARAM params[])
{
    const struct fastec_curve *named = generator->named;

    for (const OSSL_PARAM *p = params; !params_empty(p); p++) {
        bool is_group = param_is(p, OSSL_PKEY_PARAM_GROUP_NAME);

        if (is_group)
            named = ec_curve_find(generator->provider, text_of_param(p));
        if (is_group ? named == NULL : !ec_is_default_setting(p))
            return false;
    }
    generator->named = named;
    return true;
}

int ec_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    struct generator *generator = genctx;

    if (generator->forwarded == NULL && note_plain(generator, params))
        return 1;
    return forward(generator) && wrapped_gen_set_params(generator->forwarded, params);
}

const OSSL_PARAM *ec_gen_settable_params(void *genctx, void *provctx)
{
    (void)genctx;
    return wrapped_gen_settable_params(provctx, &ec_type);
}

/* A question changes nothing, so it goes to a generator of its own and the key may still be ours.
 */
int ec_gen_get_params(void *genctx, OSSL_PARAM params[])
{
    const struct generator *generator = genctx;

    if (generator->forwarded != NULL)
        return wrapped_gen_get_params(generator->forwarded, params);

    void *asked = wrapped_gen_init(generator->provider, &ec_type, generator->selection, NULL);
    const int result = asked != NULL ? wrapped_gen_get_params(asked, params) : 0;

    wrapped_gen_cleanup(asked);
    return result;
}

const OSSL_PARAM *ec_gen_gettable_params(void *genctx, void *provctx)
{
    (void)genctx;
    return wrapped_gen_gettable_params(provctx, &ec_type);
}

int ec_gen_set_template(void *genctx, void *templ)
{
    struct generator *generator = genctx;

    if (generator->forwarded != NULL || !ec_key_is_plain(templ))
        return forward(generator) && wrapped_gen_set_template(generator->forwarded, templ);
    wrapped_hold(&generator->template, templ);
    return 1;
}

void ec_gen_cleanup(void *genctx)
{
    struct generator *generator = genctx;

    if (generator == NULL)
        return;
    wrapped_gen_cleanup(generator->forwarded);
    wrapped_free(generator->template);
    OPENSSL_free(generator);
}

void *ec_gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    struct generator *generator = allocate(provctx, sizeof *generator);

    if (generator == NULL)
        return NULL;
    generator->provider = provctx;
    generator->selection = selection;
    if (ec_gen_set_params(generator, params))
        return generator;
    ec_gen_cleanup(generator);
    return NULL;
}

static bool draw_halves(struct ec_key *key)
{
    const struct fastec_curve *curve = key->curve;
    struct provider *provider = key->base.provider;
    struct fastec_source random = random_source(provider);

    trace(provider, "keygen", "EC", curve->domain->name, NATIVE);
    if (!ec_key_reserve_private(key))
        return false;

    fastec_status status = curve->draw_private(key->base.private_key, &random);

    if (status == FASTEC_OK)
        status = curve->public_key(&key->point, key->base.private_key, &random);
    key->has_public = check_status(provider, status, "EC", "key generation");
    return key->has_public;
}

void *ec_gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    struct generator *generator = genctx;
    const struct ec_key *template = (const struct ec_key *)generator->template;
    const struct fastec_curve *curve = template != NULL ? template->curve : generator->named;
    bool halves = generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR;

    if (generator->forwarded != NULL || curve == NULL
        || (halves && !ec_runs_natively(generator->provider, curve, EC_KEYGEN)))
        return forward(generator) ? wrapped_gen(generator->forwarded, cb, cbarg) : NULL;

    struct ec_key *key = wrapped_new(generator->provider, &ec_type);

    if (key == NULL)
        return NULL;
    key->curve = curve;
    if (!halves || draw_halves(key))
        return key;
    wrapped_free(key);
    return NULL;
}
