"""Words as 64 polynomials over GF(2) in the bits of the inputs. Each has one normal form, so two
are the same function exactly if they are equal.
"""

from collections.abc import Sequence
from typing import Optional

from .words import Unproved, Words

Bit = frozenset[int]  # its monomials, each as the set bits of an integer
Vector = tuple[Bit, ...]  # the lowest bit first

ZERO: Bit = frozenset()
ONE: Bit = frozenset({0})


def plus(x: Sequence[Bit], y: Sequence[Bit]) -> Vector:
    return tuple(a ^ b for a, b in zip(x, y))


def times(x: Sequence[Bit], y: Sequence[Bit]) -> Vector:
    """The product of two binary polynomials, with as many bits as both together."""
    product: list[set[int]] = [set() for _ in range(len(x) + len(y))]
    for i, a in enumerate(x):
        for total, b in zip(product[i:], y):
            for first in a:
                for second in b:
                    total ^= {first | second}
    return tuple(map(frozenset, product))


class Bits(Words[Vector]):
    def __init__(self) -> None:
        self.count = 0

    def unknown(self) -> Vector:
        self.count += 64
        return tuple(frozenset({1 << i}) for i in range(self.count - 64, self.count))

    def constant(self, number: int) -> Vector:
        return tuple(ONE if number >> i & 1 else ZERO for i in range(64))

    def known(self, x: Vector) -> Optional[int]:
        is_constant = all(bit <= ONE for bit in x)
        return sum(len(bit) << i for i, bit in enumerate(x)) if is_constant else None

    def and_(self, x: Vector, y: Vector) -> Vector:
        return tuple(times([a], [b])[0] for a, b in zip(x, y))

    def xor(self, x: Vector, y: Vector) -> Vector:
        return plus(x, y)

    def add(self, x: Vector, y: Vector) -> Vector:
        if x != y:
            raise Unproved("no rule for the sum of different words")
        return self.shift_left(x, 1)

    def shift_left(self, x: Vector, count: int) -> Vector:
        return ((ZERO,) * count + x)[:64]

    def shift_right(self, x: Vector, count: int) -> Vector:
        return (x + (ZERO,) * count)[count:]

    def carryless(self, x: Vector, y: Vector) -> tuple[Vector, Vector]:
        product = times(x, y)
        return product[:64], product[64:]
