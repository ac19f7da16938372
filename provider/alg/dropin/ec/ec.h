/* Ordinary EC keys, with ECDSA and ECDH.
 *
 * A key is plain if it lies on a curve that we accelerate, by name, with a valid point and scalar
 * and every setting at its default. A plain key needs no twin until something is forwarded. Any
 * other key is made by the default provider, which thereby settles what it means; its numbers are
 * then read back, so that a compressed point or explicit parameters still run natively. */
#ifndef PROVIDER_ALG_DROPIN_EC_EC_H
#define PROVIDER_ALG_DROPIN_EC_EC_H

#include "alg/dropin/forward/key.h"
#include "alg/options.h"
#include "algorithm.h"
#include "fastec/curve.h"

#define EC_OID "1.2.840.10045.2.1"

enum ec_operation { EC_KEYGEN = 1, EC_SIGN = 2, EC_VERIFY = 4, EC_DERIVE = 8 };

enum { EC_POINT_UNCOMPRESSED = 0x04, EC_POINT_MAX = 1 + 2 * FASTEC_CURVE_LEN_MAX };

struct ec_key {
    struct wrapped_key base;
    const struct fastec_curve *curve; /* NULL if the native form is empty */
    bool has_public;
    struct fastec_point point;
};

extern const struct wrapped_type ec_type;
extern const struct algorithm ec_algorithm;
extern const struct key_codec ec_encoders[], ec_decoders[];
extern const struct operation ecdsa_composites[];
extern const OSSL_DISPATCH ecdsa_functions[], ecdh_functions[], ec_kem_functions[];

/* ec_policy.c */

/* The index at which fastec_curve() has the curve of this name, or -1. */
int ec_curve_index(struct text name);

/* The curve of this name, if we have it and the options let us take it over. */
const struct fastec_curve *ec_curve_find(const struct provider *provider, struct text name);

/* Whether to run the operation ourselves. The curve may be NULL. */
bool ec_runs_natively(const struct provider *provider, const struct fastec_curve *curve,
                      enum ec_operation operation);

/* ec_key.c. What these cannot take is for the default provider, so they raise no error about it. */

bool ec_key_is_plain(const struct ec_key *key);

/* A plain key's value of the setting with this name, or NULL if there is no such setting. */
const OSSL_PARAM *ec_default_setting(const char *name);

/* Whether a parameter only repeats the default of a setting. */
bool ec_is_default_setting(const OSSL_PARAM *param);

/* Fills an empty native form from the group's name and the selected halves, or leaves it empty. */
bool ec_key_read(struct ec_key *key, int selection, const OSSL_PARAM params[]);

/* Each replaces the public half, if it is given a valid point. */
bool ec_key_set_public(struct ec_key *key, const uint8_t *in, size_t len);
bool ec_key_read_public(struct ec_key *key, const OSSL_PARAM *param);

/* Gives the key a buffer for its private half. */
bool ec_key_reserve_private(struct ec_key *key);

/* Writes the uncompressed point, and returns its length. */
size_t ec_key_encode_public(uint8_t out[EC_POINT_MAX], const struct ec_key *key);

/* ec_generate.c */

OSSL_FUNC_keymgmt_gen_init_fn ec_gen_init;
OSSL_FUNC_keymgmt_gen_set_template_fn ec_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn ec_gen_set_params;
OSSL_FUNC_keymgmt_gen_settable_params_fn ec_gen_settable_params, ec_gen_gettable_params;
OSSL_FUNC_keymgmt_gen_fn ec_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ec_gen_cleanup;

int ec_gen_get_params(void *genctx, OSSL_PARAM params[]);

#endif
