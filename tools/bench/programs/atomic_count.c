/* Counts the field operations of the atomic method on one curve. */
#include <stdio.h>
#include <string.h>

#include "support.h"

static struct tally {
    size_t products, sums, patterns; /* a square is a product, and a difference a sum */
} tally, tally_in_patterns;

static void record(const char *kinds)
{
    static bool in_pattern;

    for (; *kinds != '\0'; kinds++) {
        const bool product = *kinds == 'M' || *kinds == 'S', sum = *kinds == 'A';

        in_pattern = *kinds == '[' || (in_pattern && *kinds != ']');
        tally.products += product;
        tally.sums += sum;
        tally.patterns += *kinds == '[';
        tally_in_patterns.products += in_pattern && product;
        tally_in_patterns.sums += in_pattern && sum;
    }
}

#define FE_RECORD record

#include "atomic/blinded.h"
#include "fastec/curve.h"

enum { SCALARS = 1000 };

/* The patterns that a scalar needs on average, when nothing pads them to a fixed number. */
static double patterns_needed(void)
{
    size_t total = 0;

    for (size_t i = 0; i < SCALARS; i++) {
        scalar k;
        struct jsf queue;
        bool started = false;

        require(order_draw(&k, &sample_source) == FASTEC_OK, "no scalar");
        words_shift_right(k.w, k.w, 1, FE_WORDS);
        jsf_recode(&queue, k.w, FE_WORDS, HALF_BITS);
        for (size_t column = 0; column <= HALF_BITS; column++) {
            const bool adds = jsf_head(&queue) != 0;

            total += started ? 1 + adds : 0;
            started |= adds;
            jsf_pop_if(&queue, ~(mask)0, HALF_BITS);
        }
    }
    return (double)total / SCALARS;
}

/* Prints the tally as a member of an object, and clears it. */
static void print_tally(const char *name)
{
    printf(", \"%s\": {\"products\": %zu, \"sums\": %zu, \"patterns\": %zu}", name, tally.products,
           tally.sums, tally.patterns);
    tally = tally_in_patterns = (struct tally){0};
}

int main(void)
{
    static const struct affine high = CURVE_G_HIGH;
    scalar k;
    struct jacobian p, q;
    struct xyzz product;

    require(order_draw(&k, &sample_source) == FASTEC_OK, "no scalar");
    words_shift_right(k.w, k.w, 1, FE_WORDS);
    printf("{\"curve\": \"%s\", \"bits\": %d, \"patterns_needed\": %.2f", CURVE_DOMAIN.name,
           FE_BITS, patterns_needed());

    jacobian_from_affine(&p, &curve_generator);
    jacobian_from_affine(&q, &high);
    straus_multiply(&p, &p, &q, &k, HALF_BITS);

    const struct tally pattern = {tally_in_patterns.products / tally.patterns,
                                  tally_in_patterns.sums / tally.patterns, 1};

    print_tally("sign_unmasked");
    atomic_multiply_in_place(&p, &k, HALF_BITS);
    print_tally("derive_unmasked");
    require(atomic_multiply_base(&product, &k, &sample_source) == FASTEC_OK, "no product");
    print_tally("sign");
    require(atomic_multiply(&product, &high, &k, &sample_source) == FASTEC_OK, "no product");
    print_tally("derive");
    tally = pattern;
    print_tally("pattern");
    puts("}");
    return 0;
}
