/* Drives the group of one Edwards unit. Points travel in their encoding. */
#include "driver.h"
#include "edwards/key_table_vartime.h"
#include "edwards/ladder.h"

static struct affine take_point(void)
{
    struct affine p;

    if (affine_decode_vartime(&p, take_exactly(EDWARDS_LEN)) != FASTEC_OK)
        driver_fail("not a point");
    return p;
}

static scalar take_scalar(void)
{
    scalar k;

    take_words(k.w, FE_WORDS);
    return k;
}

static void give_fe(const fe *a)
{
    uint64_t words[FE_WORDS];

    fe_to_words(words, a);
    give_words(words, FE_WORDS);
}

static void give_projective(const struct projective *p)
{
    uint8_t out[EDWARDS_LEN];

    if (projective_encode(out, p) != FASTEC_OK)
        driver_fail("Z is zero");
    give_bytes(out, sizeof out);
}

static void decode(void)
{
    struct affine p;
    const fastec_status status = affine_decode_vartime(&p, take_exactly(EDWARDS_LEN));

    give_word(status);
    if (status == FASTEC_OK) {
        give_fe(&p.x);
        give_fe(&p.y);
    }
}

/* P + Q, and twice that. */
static QUAD_TARGET void add(void)
{
    const struct affine a = take_point(), b = take_point();
    struct projective out;
    struct point p, q;

    point_from_affine(&p, &a);
    point_from_affine(&q, &b);
    group_add(&p, &p, &q);
    point_to_projective(&out, &p);
    give_projective(&out);
    point_double(&p, &p, 1);
    point_to_projective(&out, &p);
    give_projective(&out);
}

static void multiply_base(void)
{
    const scalar k = take_scalar();
    struct projective out;

    edwards_multiply_base(&out, &k);
    give_projective(&out);
}

static fastec_status build(void *table, const void *point, void *scratch)
{
    edwards_build_vartime(table, point, scratch);
    return FASTEC_OK;
}

/* s G + k P, without a table of P and then with one. */
static void combine(void)
{
    static const struct fastec_table_maker maker = {0, KEY_TABLE_SCRATCH, key_table_size, build};
    const scalar s = take_scalar(), k = take_scalar();
    const struct affine p = take_point();
    struct projective out;

    edwards_combine_vartime(&out, &s, &k, &p);
    give_projective(&out);
    edwards_combine_tables_vartime(&out, &s, &k, driver_table(&maker, &p, sizeof p));
    give_projective(&out);
}

static void ladder(void)
{
    const scalar k = take_scalar();
    fe u, x, z;

    fe_from_le(&u, take_exactly(EDWARDS_LEN));
    ladder_run(&x, &z, k.w, &u);
    fe_divide(&u, &x, &z);
    give_fe(&u);
}

/* Encodes a result whose Z a fault has cleared. */
static void damaged(void)
{
    uint8_t out[EDWARDS_LEN] = {0};

    give_word(projective_encode(out, &(struct projective){fe_one, fe_one, fe_zero}));
    give_bytes(out, sizeof out);
}

int main(void)
{
    static const struct command commands[] = {
        {"decode", decode},   {"add", add},       {"multiply_base", multiply_base},
        {"combine", combine}, {"ladder", ladder}, {"damaged", damaged},
        {NULL, NULL},
    };

    driver_require(UNIT_BACKEND);
    return driver_serve(commands);
}
