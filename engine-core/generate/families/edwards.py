"""Twisted Edwards curves -x^2 + y^2 = 1 + d x^2 y^2, with their Montgomery forms. See edwards/."""

from dataclasses import dataclass

from ..affine import Point
from ..instance import Instance, require
from ..primefield import PrimeField, is_probable_prime, modulus_source
from ..target import Target
from .sources import Sources

NUMBERS = ("p", "d", "gx", "gy", "n")
IDENTITY = (0, 1)


@dataclass(frozen=True)
class Curve:
    field: PrimeField
    d: int

    def contains(self, point: Point) -> bool:
        x, y = point
        return (y * y - x * x - 1 - self.d * (x * y) ** 2) % self.field.p == 0

    def add(self, a: Point, b: Point) -> Point:
        p = self.field.p
        (x1, y1), (x2, y2) = a, b
        t = self.d * x1 * x2 * y1 * y2 % p
        inverse = pow(1 - t * t, -1, p)
        return (x1 * y2 + y1 * x2) * (1 - t) * inverse % p, (y1 * y2 + x1 * x2) * (
            1 + t
        ) * inverse % p

    def multiply(self, k: int, point: Point) -> Point:
        result = IDENTITY
        for bit in bin(k)[2:]:
            result = self.add(result, result)
            if bit == "1":
                result = self.add(result, point)
        return result

    def entry(self, a: Point) -> list[int]:
        x, y = a
        values = (y - x, y + x, 2 * self.d * x * y)
        return [word for value in values for word in self.field.element(value)]


def sources(instance: Instance, target: Target) -> dict[str, str]:
    instance.allow_only(NUMBERS)
    p, d, gx, gy, n = map(instance.number, NUMBERS)
    require(p % 8 == 5 and is_probable_prime(p), "p is not a prime that is 5 modulo 8")
    require(p.bit_length() < 256, "p and a sign do not fit 32 bytes")
    require(pow(d, (p - 1) // 2, p) == p - 1, "d is a square, so additions would have exceptions")
    field = PrimeField(p)
    curve, generator = Curve(field, d % p), (gx % p, gy % p)
    require(curve.contains(generator), "the generator is not on the curve")
    require(n > 3 and is_probable_prime(n), "n is not a prime above 3")
    require(
        generator != IDENTITY and curve.multiply(n, generator) == IDENTITY,
        "n is not the generator's order",
    )

    # (A + 2) / 4, for the Montgomery curve with u = (1 + y) / (1 - y).
    ladder = pow(1 + d, -1, p)
    out = Sources(instance, field, target)
    out.define(
        {
            "EDWARDS_D": field.constant(d),
            "EDWARDS_2D": field.constant(2 * d),
            "EDWARDS_I": field.constant(pow(2, (p - 1) // 4, p)),
            "LADDER_A24": field.constant(ladder),
        }
    )
    out.header += modulus_source("curve_order", n, field.words)
    out.add_table(curve, generator, n)
    # No scalar is folded, and no sum is exceptional, so the bound is one that none reaches.
    out.add_key_shape(3 * field.words, order=n * n, largest=n - 1)
    return out.files()
