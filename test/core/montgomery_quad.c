/* Drives the four-way Montgomery field of one curve. Elements travel as the integers that their
 * limbs spell. */
#include "kernels/montgomery_quad.h"
#include "driver.h"

enum { WORDS = FE_WORDS + 1 };

/* Takes an element for each lane. */
static fe take_fe(void)
{
    uint64_t words[4][WORDS];
    fe a;

    for (size_t lane = 0; lane < 4; lane++)
        take_words(words[lane], WORDS);
    limbs_from_words(a.limb, QUAD_LIMBS,
                     (const uint64_t *[]){words[0], words[1], words[2], words[3]}, WORDS);
    return a;
}

static void kernels(void)
{
    const fe a = take_fe(), b = take_fe(), c = take_fe();
    fe r[] = {a, b, a, a, c, b, a};
    uint64_t words[WORDS];

    fe_add(&r[0], &r[0], &b);
    fe_sub(&r[1], &a, &r[1]);
    fe_mul(&r[2], &r[2], &b);
    fe_sqr(&r[3], &r[3]);
    fe_mul_sub(&r[4], &a, &b, &r[4]);
    fe_sqr_sub(&r[5], &a, &r[5], &c);
    fe_half(&r[6], &r[6]);
    for (int lane = 0; lane < 4; lane++) {
        for (size_t i = 0; i < sizeof r / sizeof *r; i++) {
            if (!limbs_in_range(r[i].limb, QUAD_LIMBS))
                driver_fail("a limb is out of range");
            limbs_to_words(words, WORDS, r[i].limb, QUAD_LIMBS, lane);
            give_words(words, WORDS);
        }
    }
    fe_lane(words, &a, 0);
    give_words(words, FE_WORDS);
}

int main(void)
{
    static const struct command commands[] = {{"kernels", kernels}, {NULL, NULL}};

    driver_require(UNIT_BACKEND);
    return driver_serve(commands);
}
