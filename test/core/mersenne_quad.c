/* Drives the four-way pseudo-Mersenne field of one EAC curve. Elements travel as the raw words of
 * the ordinary field. */
#include "kernels/mersenne_quad.h"
#include "driver.h"

/* In four lanes, tightened: 6ab, -6a^2, b^2 - 5a and -b. The contract allows no more than six. */
static QUAD_TARGET void tightened(void)
{
    const fe zero = {{0}};
    fe a, b, lane;
    fe4 x, y, r;

    take_words(a.w, FE_WORDS);
    take_words(b.w, FE_WORDS);
    fe4_set(&x, &a, &a, &b, &b);
    fe4_set(&y, &b, &a, &b, &zero);
    fe4_mul(&r, &x, &y);
    for (size_t i = 0; i < FE4_LIMBS; i++)
        r.limb[i] = r.limb[i] * (quad){6, -6, 1, 1}
                    - quad_pick(x.limb[i], x.limb[i], (quad){0, 0, 0, 3}) * (quad){0, 0, 5, 1};
    fe4_tighten(&r);
    if (!limbs_in_range(r.limb, FE4_LIMBS))
        driver_fail("a limb is out of range");
    for (int i = 0; i < 4; i++) {
        fe4_get(&lane, &r, i);
        give_words(lane.w, FE_WORDS);
    }
}

int main(void)
{
    static const struct command commands[] = {{"tightened", tightened}, {NULL, NULL}};

    driver_require(UNIT_BACKEND);
    return driver_serve(commands);
}
