/* Drives GLS254 on one back end: its insides, compiled here, and the unit that the library holds.
 *
 * Elements travel as c0 + c1 * 2^128 with all 128 bits of each coefficient, so that a test can
 * reach both forms of a value. */
#include "baselines/doubling_alone.h"
#include "baselines/two_cores.h"
#include "driver.h"
#include "instances/units.h"
#include "scheme/gls254_exchange.h"
#include "scheme/schnorr.h"

extern const gls254_unit UNIT_SYMBOL;

static fe take_fe(void)
{
    uint64_t words[4];

    take_words(words, 4);
    return fe_from_words(words);
}

static void give_fe(fe a)
{
    uint64_t words[4];

    fe_to_words(words, a);
    give_words(words, 4);
}

static fe_pair take_pair(void)
{
    fe left = take_fe();

    return pair_of(left, take_fe());
}

static void give_pair(fe_pair a)
{
    give_fe(pair_left(a));
    give_fe(pair_right(a));
}

static void give_gaussian(struct gaussian a)
{
    give_words((uint64_t[]){(uint64_t)a.re, (uint64_t)(a.re >> 64)}, 2);
    give_words((uint64_t[]){(uint64_t)a.im, (uint64_t)(a.im >> 64)}, 2);
}

static affine take_affine(void)
{
    return (affine){take_pair()};
}

static point take_point(void)
{
    fe_pair xl = take_pair();

    return (point){xl, take_fe()};
}

/* x and lambda, or two zeros for the identity. */
OUTLINE void give_point(const point *p)
{
    affine q = {pair_both(fe_small(0, 0))};

    if (!point_is_identity(p))
        points_to_affine(&q, p, 1);
    give_pair(q.xl);
}

static scalar take_scalar(void)
{
    scalar k;

    take_words(k.words, 4);
    return k;
}

static void kernels(void)
{
    const fe_pair a = take_pair(), b = take_pair();

    give_pair(pair_mul(a, b));
    give_pair(pair_sqr(a));
    give_fe(fe_mul(pair_right(a), pair_left(b)));
    give_fe(fe_mul_c0(pair_left(a), pair_right(b)));
}

static void unary(void)
{
    const fe a = take_fe();
    fe inverse;

    fe_invert(&inverse, &a);
    give_fe(inverse);
    give_fe(fe_sqrt_vartime(a));
    give_fe(fe_mul_u(a));
    give_fe(fe_conjugate(a));
    give_word(fe_is_zero(a));
    give_word(fe_traces(a)[0]);
    give_word(fe_traces(a)[1]);
}

static void half_trace(void)
{
    const fe a = take_fe();

    give_fe(fe_half_trace_c0(a));
    give_fe(fe_half_trace_c0_vartime(a));
}

static void solve(void)
{
    give_fe(fe_solve_quadratic(take_fe(), fe_half_trace_c0));
}

/* Reduces three strings of bytes to a, b and c. Gives a, then ab + c, then the split of a. */
static void scalars(void)
{
    scalar k[3];

    for (size_t i = 0; i < 3; i++)
        scalar_from_bytes(&k[i], take_exactly(32));
    give_words(k[0].words, 4);
    scalar_mul_add(&k[1], &k[0], &k[1], &k[2]);
    give_words(k[1].words, 4);
    give_gaussian(scalar_split(&k[0]));
}

/* Takes q, p1 and p2. Gives 2q, q + p1, 2q + p1 and 2q + p1 + p2 by the incomplete formulas, and
 * then the last three without exceptions. Each result overwrites its input. */
static void formulas(void)
{
    const point q = take_point();
    affine p[2];
    point r[] = {q, q, q, q, q, q, q};

    p[0] = take_affine();
    p[1] = take_affine();
    point_twice(&r[0], &r[0]);
    point_add_affine(&r[1], &r[1], p[0]);
    point_double_add(&r[2], &r[2], p[0]);
    point_double_add_two(&r[3], &r[3], p[0], p[1]);
    point_accumulate_vartime(&r[4], &p[0]);

    const struct split_naf one = {{{1}}, 1};
    uint64_t stored[2][PAIR_WORDS];
    const struct doubling_term terms[] = {{&one, stored[0]}, {&one, stored[1]}};

    pair_store(stored[0], p[0].xl);
    pair_store(stored[1], p[1].xl);
    plain_step_vartime(&r[5], (struct column){terms, 0, 0x1});
    plain_step_vartime(&r[6], (struct column){terms, 0, 0x5});
    for (size_t i = 0; i < sizeof r / sizeof *r; i++)
        give_point(&r[i]);
}

static void add(void)
{
    const point p = take_point(), q = take_point();
    point r[] = {p, q, p};

    point_add(&r[0], &r[0], &q);
    point_add_complete(&r[1], &p, &r[1]);
    point_add_vartime(&r[2], &r[2], &q);
    for (size_t i = 0; i < sizeof r / sizeof *r; i++)
        give_point(&r[i]);
}

/* psi(p) and p/2. */
static void maps(void)
{
    const affine p = take_affine();
    struct halvable half = halvable_from_affine(p);

    give_pair(affine_psi(p).xl);
    point_halve_vartime(&half);
    give_pair(pair_of(half.x, half.lambda));
}

/* Takes k, p and the second core's share of the digits. Gives k * p by each of the four methods. */
static void multiply(void)
{
    const scalar k = take_scalar();
    const affine p = take_affine();
    struct partner partner;
    point r[4];

    point_multiply(&r[0], &k, &p);
    multiply_by_doubling_vartime(&r[1], &k, &p);
    multiply_by_halving_vartime(&r[2], &k, &p);
    if (!partner_start(&partner))
        driver_fail("cannot start a thread");
    multiply_on_two_cores_vartime(&r[3], &k, &p, &partner, take_word());
    partner_stop(&partner);
    for (size_t i = 0; i < sizeof r / sizeof *r; i++)
        give_point(&r[i]);
}

static void multiply_base(void)
{
    const scalar k = take_scalar();
    point r;

    base_multiply(&r, &k);
    give_point(&r);
}

/* Takes s, k, p and q. Gives whether s * G + k * p + q is the identity, by both methods. */
static void cancels(void)
{
    const scalar s = take_scalar(), k = take_scalar();
    const affine p = take_affine(), pq[2] = {p, take_affine()};

    give_word(cancels_by_doubling_vartime(&s, &k, pq));
    give_word(cancels_by_halving_vartime(&s, &k, pq));
}

/* Takes k. Gives u, and the parts of u and of u k. */
static void shorten(void)
{
    const scalar k = take_scalar();
    scalar both[2];
    const struct gaussian u = shortening_factor_vartime(&both[0], &k);

    scalar_mul_add(&both[1], &both[0], &k, &(scalar){{0}});
    give_words(both[0].words, 4);
    give_gaussian(u);
    give_gaussian(scalar_split_nearest(&both[1]));
}

static void base_multiples(void)
{
    const uint64_t *row = fastec_gls254_odd_multiples[take_word()];

    for (size_t i = 0; i < BASE_MULTIPLES; i++)
        give_pair(pair_load(row + i * PAIR_WORDS));
}

#if GLS254_HAS_TABLES
#include "table_commands.h"

static void table(void)
{
    give_table(&fastec_gls254_table);
}

static void recode(void)
{
    give_recoding(&fastec_gls254_table);
}
#endif

/* The answers of the library's unit start with the status. */
static bool give_status(fastec_status status)
{
    give_word(status);
    return status == FASTEC_OK;
}

static fastec_status take_key(struct fastec_point *key)
{
    struct bytes encoded = take_bytes();

    return UNIT_SYMBOL.exchange.decode_vartime(key, encoded.data, encoded.len);
}

static void decode(void)
{
    struct fastec_point key;

    if (give_status(take_key(&key)))
        give_pair(affine_import(&key).xl);
}

static void public_key(void)
{
    struct fastec_point key;
    uint8_t encoded[GLS254_LEN];

    if (!give_status(UNIT_SYMBOL.exchange.public_key(&key, encoded, take_exactly(32))))
        return;
    give_bytes(encoded, sizeof encoded);
    give_pair(affine_import(&key).xl);
}

static void derive(void)
{
    const uint8_t *private_key = take_exactly(32);
    struct fastec_point peer;
    uint8_t secret[GLS254_LEN];

    if (take_key(&peer) != FASTEC_OK)
        driver_fail("not a point");
    if (give_status(UNIT_SYMBOL.exchange.derive(secret, private_key, &peer)))
        give_bytes(secret, sizeof secret);
}

/* A hash whose calls the test dictates. Each takes the input that it must be given, and then its
 * output, or no bytes if it is to fail. */
static bool dictated_digest(void *state, uint8_t out[32], const uint8_t *in, size_t len)
{
    (void)state;
    if (memcmp(take_exactly(len), in, len) != 0)
        driver_fail("hashed the wrong bytes");

    struct bytes digest = take_bytes();

    memcpy(out, digest.data, digest.len);
    return digest.len > 0;
}

static const struct fastec_sha256 dictated = {dictated_digest, NULL};

/* Arguments: private key, public key, digest, noise, and those of the hash. */
static void sign(void)
{
    const uint8_t *private_key = take_exactly(32), *encoded = take_exactly(GLS254_LEN);
    const uint8_t *digest = take_exactly(32), *noise = take_exactly(32);
    uint8_t signature[FASTEC_SCHNORR_LEN];

    if (give_status(
            UNIT_SYMBOL.schnorr.sign(signature, private_key, encoded, digest, noise, &dictated)))
        give_bytes(signature, sizeof signature);
}

/* Arguments: public key, digest, signature, and those of the hash. */
static void verify_as(bool by_table)
{
    const uint8_t *encoded = take_exactly(GLS254_LEN), *digest = take_exactly(32);
    const uint8_t *signature = take_exactly(FASTEC_SCHNORR_LEN);
    struct fastec_point key;

    if (UNIT_SYMBOL.exchange.decode_vartime(&key, encoded, GLS254_LEN) != FASTEC_OK)
        driver_fail("not a point");

    const struct fastec_schnorr *schnorr = &UNIT_SYMBOL.schnorr;
    const void *table = by_table ? driver_table(schnorr->key_tables, &key, sizeof key) : NULL;

    if (by_table && table == NULL)
        driver_fail("no table");
    give_status(schnorr->verify_vartime(signature, &key, encoded, table, digest, &dictated));
}

static void verify(void)
{
    verify_as(false);
}

static void verify_by_table(void)
{
    verify_as(true);
}

int main(void)
{
    static const struct command commands[] = {
        {"kernels", kernels},
        {"unary", unary},
        {"half_trace", half_trace},
        {"solve", solve},
        {"scalars", scalars},
        {"formulas", formulas},
        {"add", add},
        {"maps", maps},
        {"multiply", multiply},
        {"multiply_base", multiply_base},
        {"cancels", cancels},
        {"shorten", shorten},
        {"base_multiples", base_multiples},
#if GLS254_HAS_TABLES
        {"table", table},
        {"recode", recode},
#endif
        {"decode", decode},
        {"public_key", public_key},
        {"derive", derive},
        {"sign", sign},
        {"verify", verify},
        {"verify_by_table", verify_by_table},
        {NULL, NULL},
    };

    driver_require(UNIT_BACKEND);
    return driver_serve(commands);
}
