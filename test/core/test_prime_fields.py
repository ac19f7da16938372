"""Every kernel of every prime field and back end, against Python integers."""

import itertools

import pytest
from harness import ROUNDS, SEED
from harness.drive import ask, backends, check
from harness.inputs import awkward, generator
from models.edwards import CURVE25519
from models.weierstrass import EAC, STANDARD

pytestmark = pytest.mark.parametrize("backend", backends("eac", four_way=False))
every_field = pytest.mark.parametrize("curve", [*STANDARD, *EAC, CURVE25519], ids=repr)


def element(rng, curve):
    p = curve.p
    return awkward(rng, curve.limit, [p, 2 * p, 3 * p, p // 2, 1 << curve.bits, curve.scale % p])


def landing(rng, curve):
    """Operands whose product is an awkward element, so that the last corrections are exercised."""
    a = element(rng, curve) % curve.p or 1
    return a, element(rng, curve) * curve.scale * pow(a, -1, curve.p) % curve.p, element(rng, curve)


@every_field
def test_kernels(curve, backend):
    rng, p = generator(curve), curve.p
    ends = [0, 1, p - 1, curve.limit - 1, curve.limit // 2, (1 << 64) - 1]
    inputs = list(itertools.product(ends, repeat=3))
    inputs += [tuple(element(rng, curve) for _ in range(3)) for _ in range(2500 * ROUNDS)]
    inputs += [landing(rng, curve) for _ in range(700 * ROUNDS)]
    unscale = pow(curve.scale, -1, p)
    answers = ask(f"{curve}_{backend}", [("kernels", *operands) for operands in inputs])
    for (a, b, c), answer in zip(inputs, answers):
        product, square = a * b * unscale, a * a * unscale
        expected = [a + b, a - b, product, square, product - c, square - b - c, a * (p + 1) // 2]
        where = f"seed {SEED}: {a:x} {b:x} {c:x}"
        assert [x % p for x in answer] == [x % p for x in expected], where
        assert max(answer) < curve.limit, where


@every_field
def test_conversion(curve, backend):
    rng, unscale = generator(curve), pow(curve.scale, -1, curve.p)
    inputs = [element(rng, curve) for _ in range(1000 * ROUNDS)]
    cases = (
        (("convert", a), [a * unscale % curve.p, 0 if a % curve.p else 2**64 - 1]) for a in inputs
    )
    check(f"{curve}_{backend}", cases)


def denominators(rng, modulus, draw):
    """Powers of two and their negatives keep the division steps on one side for longest."""
    powers = [1 << i for i in range(0, modulus.bit_length() - 1, 7)]
    return [0, *powers, *(modulus - x for x in powers), *(draw(rng) for _ in range(500 * ROUNDS))]


@every_field
def test_division(curve, backend):
    rng, p = generator(curve), curve.p
    inputs = [(element(rng, curve), b) for b in denominators(rng, p, lambda r: element(r, curve))]
    cases = (
        (("divide", a, b), [a * pow(b, -1, p) * curve.scale % p if b % p else 0]) for a, b in inputs
    )
    check(f"{curve}_{backend}", cases)


@every_field
def test_division_takes_the_proven_number_of_steps(curve, backend):
    """No search finds an input that needs them all, so compare with the published bound."""
    [[steps]] = ask(f"{curve}_{backend}", [("division_steps",)])
    assert steps >= (45907 * curve.bits + 26313) // 19929


@pytest.mark.parametrize("curve", [*STANDARD, CURVE25519], ids=repr)
def test_scalars(curve, backend):
    rng, n = generator(curve), curve.n
    unscale = pow(2, -64 * curve.words, n)

    def case(a, b):
        results = [a + b, a - b, a * b * unscale, a * pow(b, -1, n) if b else 0]
        return ("scalars", a, b), [x % n for x in results]

    inputs = denominators(rng, n, lambda r: awkward(r, n))
    check(f"{curve}_{backend}", (case(awkward(rng, n), b) for b in inputs))
