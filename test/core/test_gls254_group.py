"""The formulas, the scalar multiplications and the tables of GLS254, on every build."""

from functools import cache
from itertools import product

import pytest
from harness import ROUNDS, SEED, needs_tables
from harness.drive import ask, check
from harness.inputs import awkward, generator
from models.gls254 import DELTA, PROGRAMS, R, U, add, mul, multiple, negate, to_lambda
from models.splitting import Table

pytestmark = pytest.mark.parametrize("program", PROGRAMS)

NOTHING = [0, 0]


def affine(k):
    return to_lambda(multiple(k))


def projective(rng, k):
    """k * G with a random Z. The identity gets arbitrary X and L, since only its Z counts."""
    z = rng.randrange(1, U * U)
    if k % R == 0:
        return [rng.choice([0, z]), rng.choice([0, z]), 0]
    return [mul(coordinate, z) for coordinate in [*affine(k), 1]]


def test_fused_formulas_and_their_exceptions(program):
    """An incomplete formula gives Z = 0 on exactly its stated exceptions and on a true identity."""
    rng = generator("formulas")
    addends = [-4, -2, -1, 1, 2, 3, 4]
    cases = []
    for q, a, b in product(range(-2, 3), addends, addends):
        exact = [affine(q + a), affine(2 * q + a), affine(2 * q + a + b)]
        failed = [q in (0, a), 2 * q in (0, a), 2 * q in (0, a) or 2 * q + a in (0, b)]
        fast = [NOTHING if fails else point for fails, point in zip(failed, exact)]
        question = ("formulas", *projective(rng, q), *affine(a), *affine(b))
        cases.append((question, sum([*fast, *exact], affine(2 * q))))
    check(program, cases)


def test_full_addition_and_its_exceptions(program):
    rng = generator("additions")
    cases = []
    for p, q in product([*range(-3, 4), DELTA, -DELTA], repeat=2):
        exact = to_lambda(add(multiple(p), multiple(q)))
        fast = NOTHING if p == 0 or q in (0, p) else exact
        cases.append((("add", *projective(rng, p), *projective(rng, q)), fast + exact + exact))
    check(program, cases)


def test_endomorphism_and_halving(program):
    cases = [
        (("maps", *affine(k)), affine(k * DELTA) + affine(k * (R + 1) // 2)) for k in range(1, 9)
    ]
    check(program, cases)
    halves = ask(program, [("maps", *affine(2 * k)) for k in range(1, 100)])
    assert [answer[2:] for answer in halves] == [affine(k) for k in range(1, 100)]


@cache
def small_gaussians():
    """(a + b*delta) * G near zero: among these are the only scalars that can meet an exception."""
    psi_multiples = {b: multiple(b * DELTA) for b in range(9)}
    psi_multiples |= {-b: negate(point) for b, point in psi_multiples.items()}
    return {
        (a + b * DELTA) % R: to_lambda(add(multiple(a), psi_multiple))
        for a in range(-8, 9)
        for b, psi_multiple in psi_multiples.items()
    }


@cache
def awkward_scalars():
    rng = generator("gls254 multiples")
    landmarks = [
        R // 2,
        2**126,
        2**127,
        2**128,
        2**252,
        pow(2, -128, R),
        (1 + DELTA) * (R + 1) // 2,
    ]
    return [awkward(rng, R, landmarks) for _ in range(30 * ROUNDS)] + [k % R for k in landmarks]


def test_every_method_on_exceptional_scalars(program):
    """Halving recodes k * 2^t, so for it the exceptional scalars are those divided by 2^t."""
    cases = []
    for t in (0, 128):
        for k, point in small_gaussians().items():
            cases.append((("multiply", k * pow(2, -t, R) % R, *affine(2**t), t), point * 4))
    check(program, cases)


def test_every_method_against_the_model(program):
    rng = generator("gls254 points")
    cases = []
    for k in awkward_scalars():
        log = rng.randrange(1, R)
        cases.append((("multiply", k, *affine(log), rng.randrange(129)), affine(k * log) * 4))
    check(program, cases)


def test_every_method_against_the_constant_time_one(program):
    rng = generator("gls254 methods")
    scalars = [awkward(rng, R) for _ in range(300 * ROUNDS)]
    answers = ask(program, [("multiply", k, *affine(1), rng.randrange(129)) for k in scalars])
    fixed = ask(program, [("multiply_base", k) for k in scalars])
    for k, answer, from_table in zip(scalars, answers, fixed):
        assert answer + from_table == answer[:2] * 5, f"seed {SEED}: {k:x}"


def test_fixed_base(program):
    points = small_gaussians() | {k: affine(k) for k in awkward_scalars()}
    check(program, [(("multiply_base", k), point) for k, point in points.items()])


def test_combinations_that_meet_and_cancel(program):
    """The signer knows every logarithm, and so can make the products collide anywhere."""
    cases = []
    for log, k in product([1, -1, 2, 3, DELTA], [0, 1, 2, 15, *awkward_scalars()[:3]]):
        for total in {1, R - 1, 2**64, 2 * k * log % R, k * log % R} - {0}:
            s, points = (total - k * log) % R, (*affine(log), *affine(-total))
            for error in (0, 1, -1, -total, -2 * total):
                cases.append((("cancels", (s + error) % R, k, *points), [int(error == 0)] * 2))
    check(program, cases)


def test_combinations_with_a_factor_that_is_not_short(program):
    """Near a ratio of small numbers, Euclid's algorithm meets a quotient that it cannot take."""
    rng = generator("gls254 ratios")
    cases = []
    for bits in (70, 90, 110):
        for denominator in (1, 3, 2**30 + 3):
            k = rng.getrandbits(bits) * pow(denominator, -1, R) % R
            log, s = rng.randrange(1, R), rng.randrange(R - 1)
            points = (*affine(log), *affine(-s - k * log))
            cases += [(("cancels", s + off, k, *points), [1 - off] * 2) for off in (0, 1)]
    check(program, cases)


def test_the_shortening_factor(program):
    rng = generator("gls254 shortening")
    ordinary = [rng.randrange(R) for _ in range(2000 * ROUNDS)]
    scalars = ordinary + [0, 1, R - 1, DELTA] + [awkward(rng, R) for _ in range(2000 * ROUNDS)]
    for k, (u, *parts) in zip(scalars, ask(program, [("shorten", k) for k in scalars])):
        parts = [part - (part >> 127 << 128) for part in parts]
        assert 0 < u < R, SEED
        assert [(re + im * DELTA) % R for re, im in (parts[:2], parts[2:])] == [u, u * k % R], SEED
        assert k not in ordinary or max(map(abs, parts)) < 2**66, SEED


@pytest.mark.parametrize("row", [0, 1])
def test_every_odd_multiple_of_the_generator(program, row):
    [answer] = ask(program, [("base_multiples", row)])
    assert answer and answer == sum((affine(k << 64 * row) for k in range(1, len(answer), 2)), [])


@cache
def column_values(entries):
    def entry_of(point):
        """The low words of x and lambda, coefficient by coefficient, and then the high words."""
        halves = [divmod(c, 2**64) for e in to_lambda(point) for c in (e % U, e // U)]
        return sum((high << 256 | low) << 64 * i for i, (high, low) in enumerate(halves))

    table = Table(PROGRAMS[0])
    assert tuple(table.entries) == entries
    return table.check_entries(multiple(1), add, entry_of)


@needs_tables
def test_every_entry_of_the_splitting_table_and_its_use(program):
    table = Table(program)
    values = column_values(tuple(table.entries))
    assert table.multipliers >= 2
    scalars = list(table.awkward_scalars(generator("gls254 table"), R, 100 * ROUNDS))
    for k, digits in zip(scalars, table.recode(scalars)):
        assert table.value(digits, values) % R == k, SEED
    variable = ask(program, [("multiply", k, *affine(1), 0) for k in scalars])
    check(program, [(("multiply_base", k), answer[:2]) for k, answer in zip(scalars, variable)])
