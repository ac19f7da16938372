/* DSA signing. See fastec/dsa.h. R is that of base/modular.h, for the modulus q. */
#ifndef SCHEME_DSA_H
#define SCHEME_DSA_H

#include "modp/fixed_base.h"
#include "scalar/divide.h"
#include "scalar/draw.h"

_Static_assert((int)FASTEC_DSA_Q_BITS_MAX <= (int)DIVISION_BITS_MAX, "q must fit");

/* Below q, with zeros above its words. */
typedef struct {
    uint64_t w[MODULUS_WORDS_MAX];
} scalar;

static const scalar scalar_one = {{1}};

/* Signing's secret temporaries that are as long as p. */
struct dsa_sign_scratch {
    uint64_t power[MODP_WORDS_MAX];
    union {
        struct modp_table_scratch with_table;
        struct modp_power_scratch without_table;
    };
};

/* r = a * b / R mod q */
OUTLINE void dsa_montgomery(scalar *r, const scalar *a, const scalar *b, const struct modulus *q)
{
    mod_montgomery(r->w, a->w, b->w, q);
}

/* r = a / b mod q */
OUTLINE void dsa_divide(scalar *r, const scalar *a, const scalar *b, const struct modulus *q)
{
    mod_divide(r->w, a->w, b->w, q);
}

/* r = (the residue's integer) mod q. The residue is destroyed. */
INLINE void dsa_residue_to_scalar(scalar *r, uint64_t *residue, const struct subgroup *group)
{
    modp_export(residue, residue, &group->p);
    /* In a well-formed domain q is no longer than p. */
    natural_reduce(residue, group->p.limbs, group->q.value, group->q.words);
    memcpy(r->w, residue, 8 * group->q.words);
}

OUTLINE fastec_status dsa_check_private(const struct fastec_dsa_domain *domain,
                                        const uint8_t *private_key)
{
    scalar x;
    struct modulus q;

    subgroup_order_vartime(&q, domain);
    return scalar_from_private(x.w, private_key, &q);
}

/* r = (g^k mod p) mod q, from the table if there is one. */
OUTLINE void dsa_commit(scalar *r, const struct subgroup *group, const struct modp_table *table,
                        const scalar *k, struct dsa_sign_scratch *scratch)
{
    uint64_t *power = scratch->power;

    if (table != NULL)
        modp_table_power(power, table, k->w, &scratch->with_table);
    else
        modp_power(power, group->g, k->w, group->q.bits, &group->p, &scratch->without_table);
    dsa_residue_to_scalar(r, power, group);
}

OUTLINE fastec_status dsa_sign(uint8_t *signature, const struct subgroup *group,
                               const struct modp_table *table, const uint8_t *private_key,
                               const uint8_t *digest, size_t digest_len,
                               const struct fastec_source *nonces, struct dsa_sign_scratch *scratch)
{
    const struct modulus *q = &group->q;
    const size_t len = scalar_len(q);
    scalar x = {0}, z = {0}, k = {0}, r = {0}, s = {0};
    fastec_status status = scalar_from_private(x.w, private_key, q);

    if (status != FASTEC_OK)
        return status;
    words_from_be(z.w, q->words, digest, digest_len < len ? digest_len : len);
    dsa_montgomery(&z, &z, &scalar_one, q);

    for (int attempt = 0; attempt < DRAW_ATTEMPTS; attempt++) {
        status = scalar_draw(k.w, nonces, q);
        if (status != FASTEC_OK)
            return status;
        dsa_commit(&r, group, table, &k, scratch);

        /* s = ((x r + z) / R) / (k / R) */
        dsa_montgomery(&s, &x, &r, q);
        mod_add(s.w, s.w, z.w, q);
        dsa_montgomery(&k, &k, &scalar_one, q);
        dsa_divide(&s, &s, &k, q);

        /* The pair is the signature. */
        fastec_declassify(&r, sizeof r);
        fastec_declassify(&s, sizeof s);
        if (!words_is_zero(r.w, MODULUS_WORDS_MAX) && !words_is_zero(s.w, MODULUS_WORDS_MAX)) {
            words_to_be(signature, len, r.w);
            words_to_be(signature + len, len, s.w);
            return FASTEC_OK;
        }
    }
    return FASTEC_RANDOM_FAILED;
}

#endif
