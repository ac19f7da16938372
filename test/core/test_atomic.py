"""The atomic patterns: one sequence of field operations, whatever the scalar."""

import itertools
import re
from collections import Counter

import pytest
from harness import ROUNDS
from harness.drive import ask
from harness.inputs import awkward, generator
from models.weierstrass import STANDARD

WITH_I, A_ZERO, ANY_A = Counter(S=2, M=8, A=10), Counter(S=2, M=7, A=8), Counter(S=3, M=8, A=9)
P256 = next(curve for curve in STANDARD if curve.instance == "p256")
FAMILIES = [(f"record_{c}", c, WITH_I if c.a else A_ZERO) for c in STANDARD]
FAMILIES.append(("record_any_a", P256, ANY_A))

every_family = pytest.mark.parametrize(
    ("program", "curve", "cost"), FAMILIES, ids=[family[0] for family in FAMILIES]
)


def pattern_count(bits):
    return bits + -(-2 * bits // 3)


def densest(curve):
    """Scalars of a short period in each half, among which some need every addition."""
    half = curve.bits // 2
    halves = [int(f"{block:03b}" * 100, 2) % (1 << half) for block in range(8)]
    return [(high >> 2) << half | low for low, high in itertools.product(halves, repeat=2)][1:]


@every_family
@pytest.mark.parametrize("base", ["fixed", "variable"])
def test_one_sequence_for_every_scalar(program, curve, cost, base):
    rng = generator(program)
    unmasked = [(k, bytes(80)) for k in [1, 2, curve.n - 1, curve.n // 2, *densest(curve)[::9]]]
    masked = [(awkward(rng, curve.n) or 1, rng.randbytes(80)) for _ in range(3 * ROUNDS)]
    inputs = unmasked + masked
    answers = ask(program, [(base, *pair) for pair in inputs])

    for (k, _), (_, _, x, y) in zip(inputs, answers):
        assert x == curve.mul(k)[0] and (base == "variable" or y == curve.mul(k)[1])
    (record,) = {answer[0] for answer in answers}
    patterns = re.findall(r"\[(.*?)\]", record.to_bytes(1 << 16, "big").decode())
    assert len(patterns) == pattern_count(curve.bits // 2) + pattern_count(32)
    (pattern,) = set(patterns)
    assert Counter(pattern) == cost


@every_family
def test_each_countermeasure_changes_the_representation(program, curve, cost):
    mask, isomorphism = b"\x11" * 8, b"\x22" * curve.len
    blindings = [mask + isomorphism, b"\x12" * 8 + isomorphism, mask + b"\x23" * curve.len]
    for base in ("fixed", "variable"):
        answers = ask(program, [(base, 12345, blinding) for blinding in blindings])
        assert len({zz for _, zz, _, _ in answers}) == 3
        assert {x for _, _, x, _ in answers} == {curve.mul(12345)[0]}


@pytest.mark.parametrize("curve", STANDARD, ids=repr)
def test_joint_sparse_form(curve):
    rng, half = generator(curve), curve.bits // 2
    scalars = densest(curve) + [awkward(rng, 1 << 2 * half) for _ in range(200 * ROUNDS)]
    pairs = {3 * u + v: (u, v) for u in (-1, 0, 1) for v in (-1, 0, 1)}
    most = 0
    for k, columns in zip(scalars, ask(f"record_{curve}", [("columns", k) for k in scalars])):
        digits = [pairs[8 - column if column > 8 else column] for column in reversed(columns)]
        assert sum((u + (v << half)) << i for i, (u, v) in enumerate(digits)) == k
        assert all(0 in columns[i : i + 3] for i in range(half - 1))
        most = max(most, sum(map(bool, columns[1:])))
    assert half + most >= pattern_count(half) - 1
