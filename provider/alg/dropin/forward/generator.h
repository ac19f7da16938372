/* Generation of a wrapped key by the default provider. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_GENERATOR_H
#define PROVIDER_ALG_DROPIN_FORWARD_GENERATOR_H

#include "compat.h"
#include "key.h"

void *wrapped_gen_init(struct provider *provider, const struct wrapped_type *type, int selection,
                       const OSSL_PARAM params[]);
const OSSL_PARAM *wrapped_gen_settable_params(struct provider *provider,
                                              const struct wrapped_type *type);
const OSSL_PARAM *wrapped_gen_gettable_params(struct provider *provider,
                                              const struct wrapped_type *type);

OSSL_FUNC_keymgmt_gen_set_template_fn wrapped_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn wrapped_gen_set_params;
OSSL_FUNC_keymgmt_gen_fn wrapped_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn wrapped_gen_cleanup;

int wrapped_gen_get_params(void *genctx, OSSL_PARAM params[]);

#endif
