"""The splitting in radix m0 * m1, a baseline of the benchmark."""

import pytest
from harness import ROUNDS, SEED, needs_tables
from harness.drive import ask
from harness.inputs import awkward, generator
from models.dsa import domain

pytestmark = needs_tables

GROUP = domain(320, 256)
EXAMPLE = 936192


def power(exponent):
    return pow(GROUP.g, exponent, GROUP.p)


def answers(m0, m1, bits, questions):
    return ask("m0m1", [("build", m0, m1, bits), *questions], *GROUP.arguments())


def test_example_1_recoding():
    _, digits = answers(11, 8, 20, [("recode", EXAMPLE)])
    assert digits == [5, 0, 2, 6, 8, 5, 3, 7, 2]


def test_example_2_exponentiation():
    table, products, result = answers(11, 8, 20, [("gather", EXAMPLE), ("power", EXAMPLE)])
    row = [-1, 33, 1, 57, 25, 81, 49, 17, 73, 41, 9, 65]
    assert table == [4, *(power(e * 88**i) for i in range(4) for e in row), power(-(88**4))]

    as_printed = {0: 48, 2: -59969536, 5: 317504, 6: 5016, 7: 17036800}
    assert products == [power(as_printed[j]) if j in as_printed else 0 for j in range(8)]
    assert result == [power(EXAMPLE)]


@pytest.mark.parametrize("m0, m1", [(3, 2), (5, 3), (11, 8), (17, 16), (89, 6)])
def test_every_short_exponent_and_some_long_ones(m0, m1):
    rng = generator(m0)
    long = [awkward(rng, 1 << 256) for _ in range(100 * ROUNDS)]
    for bits, exponents in [(13, range(1 << 13)), (256, long)]:
        _, *results = answers(m0, m1, bits, [("power", k) for k in exponents])
        assert results == [[power(k)] for k in exponents], SEED
