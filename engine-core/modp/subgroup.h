/* The subgroup of prime order q that g generates modulo p, read from a DSA domain and validated.
 * Everything here is public. */
#ifndef MODP_SUBGROUP_H
#define MODP_SUBGROUP_H

#include "base/bytes.h"
#include "base/modular.h"
#include "fastec/dsa.h"
#include "modp/residue.h"

struct subgroup {
    struct modp p;
    struct modulus q;
    uint64_t g[MODP_WORDS_MAX], g_inverse[MODP_WORDS_MAX]; /* residues */
};

/* For validating a domain. */
struct subgroup_scratch {
    struct modp_power_scratch power;
    struct modp q;
    uint64_t integer[NATURAL_WORDS_MAX], residue[MODP_WORDS_MAX];
};

/* The length of an odd number in (1, 2^limit) that has no leading zero, and 0 for any other. */
static inline size_t odd_bits_vartime(const uint8_t *number, size_t len, size_t limit)
{
    if (len == 0 || len > (limit + 7) / 8 || number[0] == 0 || number[len - 1] % 2 == 0)
        return 0;

    size_t bits = 8 * (len - 1) + 32 - (size_t)__builtin_clz(number[0]);

    return bits > 1 && bits <= limit ? bits : 0;
}

static inline size_t subgroup_p_bits_vartime(const struct fastec_dsa_domain *domain)
{
    return odd_bits_vartime(domain->p, domain->p_len, NATURAL_BITS_MAX);
}

static inline size_t subgroup_q_bits_vartime(const struct fastec_dsa_domain *domain)
{
    return odd_bits_vartime(domain->q, domain->q_len, FASTEC_DSA_Q_BITS_MAX);
}

OUTLINE bool subgroup_well_formed_vartime(const struct fastec_dsa_domain *domain)
{
    const size_t q_bits = subgroup_q_bits_vartime(domain);
    size_t zeros = 0;

    if (q_bits == 0 || q_bits > subgroup_p_bits_vartime(domain))
        return false;
    while (zeros + 1 < domain->p_len && domain->g[zeros] == 0)
        zeros++;
    return (zeros + 1 < domain->p_len || domain->g[zeros] > 1)
           && memcmp(domain->g, domain->p, domain->p_len) < 0;
}

/* The q of a well-formed domain. Signing has no use for r_squared, which is left zero. */
OUTLINE void subgroup_order_vartime(struct modulus *q, const struct fastec_dsa_domain *domain)
{
    *q =
        (struct modulus){.bits = subgroup_q_bits_vartime(domain), .words = (domain->q_len + 7) / 8};
    words_from_be(q->value, MODULUS_WORDS_MAX, domain->q, domain->q_len);
    q->inverse = natural_negated_inverse(q->value[0]);
}

/* The Miller-Rabin test to the first thirteen prime bases.
 *
 * It need not resist a composite made to pass. Whoever chooses a signer's domain has easier ways to
 * weaken it, and the test's job is only that an inverse modulo q is the power q - 2, which is how
 * other signers compute it. No length or address rests on its answer. */
OUTLINE bool probable_prime_vartime(const uint64_t *n, size_t bits,
                                    struct subgroup_scratch *scratch)
{
    static const uint8_t bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
    const uint64_t one[MODULUS_WORDS_MAX] = {1};
    uint64_t minus_one[MODULUS_WORDS_MAX], odd[MODULUS_WORDS_MAX], *x = scratch->residue;
    struct modp *m = &scratch->q;
    size_t twos = 0;

    modp_init_vartime(m, n, bits);
    mpn_sub_1(minus_one, n, (mp_size_t)m->limbs, 1);
    for (memcpy(odd, minus_one, 8 * m->limbs); odd[0] % 2 == 0; twos++)
        mpn_rshift(odd, odd, (mp_size_t)m->limbs, 1);

    for (size_t i = 0; i < sizeof bases && (m->limbs > 1 || bases[i] < n[0]); i++) {
        modp_set_word(x, bases[i], m);
        modp_power(x, x, odd, bits - twos, m, &scratch->power);
        if (modp_is_vartime(x, one, m))
            continue;
        for (size_t left = twos; !modp_is_vartime(x, minus_one, m); modp_square(x, x, m))
            if (--left == 0)
                return false;
    }
    return true;
}

OUTLINE fastec_status subgroup_init_vartime(struct subgroup *group,
                                            const struct fastec_dsa_domain *domain,
                                            struct subgroup_scratch *scratch)
{
    static const uint64_t one[NATURAL_WORDS_MAX] = {1};
    uint64_t *integer = scratch->integer, *power = scratch->residue;
    struct modulus *q = &group->q;

    if (!subgroup_well_formed_vartime(domain) || !natural_scratch_suffices())
        return FASTEC_BAD_DOMAIN;

    subgroup_order_vartime(q, domain);
    if (!probable_prime_vartime(q->value, q->bits, scratch))
        return FASTEC_BAD_DOMAIN;

    words_from_be(integer, NATURAL_WORDS_MAX, domain->p, domain->p_len);
    modp_init_vartime(&group->p, integer, subgroup_p_bits_vartime(domain));
    words_from_be(integer, NATURAL_WORDS_MAX, domain->g, domain->p_len);
    modp_import(group->g, integer, &group->p);

    mpn_sub_1(integer, q->value, (mp_size_t)q->words, 1);
    modp_power(group->g_inverse, group->g, integer, q->bits, &group->p, &scratch->power);
    modp_multiply(power, group->g, group->g_inverse, &group->p);
    return modp_is_vartime(power, one, &group->p) ? FASTEC_OK : FASTEC_BAD_DOMAIN;
}

#endif
