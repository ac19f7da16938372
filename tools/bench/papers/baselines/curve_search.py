"""A seeded search for curves with an endomorphism, over primes just below a power of two.

Such a curve has one of a few orders, which follow from p = x^2 + d y^2, so no points are counted.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Optional

from generate.affine import Curve, Point
from generate.ctext import word_count
from generate.endomorphism import cube_root_of_unity
from generate.primefield import PrimeField, is_probable_prime

SMALL_PRIMES, GAP_BITS = math.factorial(400), 20


class Field(PrimeField):
    """With no padding, which would slow the shortest. The gap may be wider than the module's, since
    too few curves have that. The kernels are the same but for the constant.
    """

    @property
    def pseudo_mersenne(self) -> bool:
        return True

    @property
    def words(self) -> int:
        return word_count(self.bits)


@dataclass(frozen=True)
class EdwardsCurve(Curve):
    """-x^2 + y^2 = 1 + x^2 y^2"""

    def add(self, a: Point, b: Point) -> Point:
        (x1, y1), (x2, y2), p = a, b, self.field.p
        t = x1 * x2 * y1 * y2 % p
        return (x1 * y2 + y1 * x2) * pow(1 + t, -1, p) % p, (y1 * y2 + x1 * x2) * pow(
            1 - t, -1, p
        ) % p


class Group(NamedTuple):
    curve: Curve
    generator: Point
    order: int  # a prime


def is_prime(n: int) -> bool:
    return math.gcd(n, SMALL_PRIMES) == 1 and is_probable_prime(n)


def primes(bits: int, modulus: int, residue: int) -> Iterator[int]:
    random = Random(f"fastec {bits}")
    gaps = (random.getrandbits(GAP_BITS) for _ in range(1 << GAP_BITS))
    return filter(is_prime, (p for gap in gaps if (p := 2**bits - gap) % modulus == residue))


def square_root(a: int, p: int) -> Optional[int]:
    """For p = 5 modulo 8."""
    root = pow(a, (p + 3) // 8, p)
    return next((x for x in (root, root * pow(2, p // 4, p) % p) if (x * x - a) % p == 0), None)


def as_norm(p: int, d: int, root: int) -> tuple[int, int]:
    """Cornacchia's x and y, from a square root of -d."""
    before, x = p, root
    while x * x > p:
        before, x = x, before % x
    return x, math.isqrt((p - x * x) // d)


def weierstrass(bits: int) -> Group:
    """y^2 = x^3 + b, of prime order."""
    for p in primes(bits, 3, 1):
        x, y = as_norm(p, 3, (2 * cube_root_of_unity(p) + 1) % p)
        traces = (sign * t for t in (2 * x, x + 3 * y, x - 3 * y) for sign in (1, -1))
        for order in filter(is_prime, (p + 1 - trace for trace in traces)):
            for height in range(2, 100):
                curve = Curve(Field(p), 0, height * height - 1)
                if curve.has_order((1, height), order):
                    return Group(curve, (1, height), order)
    raise ValueError(f"no curve of {bits} bits was found")


def edwards(bits: int) -> Group:
    """Of eight times a prime order."""
    for p in primes(bits, 8, 5):
        curve, sides = EdwardsCurve(Field(p), 0, 0), as_norm(p, 1, pow(2, p // 4, p))
        orders = (p + 1 + sign * 2 * side for side in sides for sign in (1, -1))
        for order in filter(is_prime, (order // 8 for order in orders if order % 8 == 0)):
            squares = ((x, (1 + x * x) * pow(1 - x * x, -1, p)) for x in itertools.count(2))
            point = next((x, y) for x, square in squares if (y := square_root(square, p)))
            generator = curve.multiply(8, point)
            if generator[0] != 0 and curve.multiply(order + 1, generator) == generator:
                return Group(curve, generator, order)
    raise ValueError(f"no curve of {bits} bits was found")
