"""F(2^127) and F(2^254) on integers, and their layouts in field/binary*.h.

An element of F(2^127) is an integer whose bit i is the coefficient of z^i.
"""

from collections.abc import Callable
from typing import NamedTuple

from .ctext import words

DEGREE = 127
MODULUS = 1 << DEGREE | 1 << 63 | 1


def reduce(a: int) -> int:
    while high := a >> DEGREE:
        a ^= high << DEGREE ^ high << 63 ^ high
    return a


def mul(a: int, b: int) -> int:
    """Spreads the bits to one a byte, so that no carry of the integer product reaches the next."""
    spread_a, spread_b = (int.from_bytes(f"{x:b}".encode().translate(BITS), "big") for x in (a, b))
    return reduce(int((spread_a * spread_b).to_bytes(256, "big").translate(PARITIES), 2))


BITS = bytes.maketrans(b"01", b"\0\1")
PARITIES = b"01" * 128


def frobenius(a: int, times: int = 1) -> int:
    """a^(2^times)"""
    for _ in range(times):
        a = reduce(int(f"{a:b}", 4))
    return a


def invert(a: int) -> int:
    """By the extended Euclidean algorithm, for a other than zero."""
    b, x, y = MODULUS, 1, 0
    while a != 1:
        shift = a.bit_length() - b.bit_length()
        if shift < 0:
            a, b, x, y, shift = b, a, y, x, -shift
        a, x = a ^ b << shift, x ^ y << shift
    return reduce(x)


def half_trace(a: int) -> int:
    total = a = reduce(a)
    for _ in range(DEGREE // 2):
        total = frobenius(total, 2) ^ a
    return total


class Element(NamedTuple):
    """c0 + c1*u in F(2^254), where u^2 = u + 1."""

    c0: int
    c1: int

    def plus(self, other: "Element") -> "Element":
        return Element(self.c0 ^ other.c0, self.c1 ^ other.c1)

    def times(self, other: "Element") -> "Element":
        low, high = mul(self.c0, other.c0), mul(self.c1, other.c1)
        return Element(low ^ high, low ^ mul(self.c0 ^ self.c1, other.c0 ^ other.c1))

    def over(self, other: "Element") -> "Element":
        conjugate = Element(other.c0 ^ other.c1, other.c1)
        return self.times(conjugate).times(Element(invert(other.times(conjugate).c0), 0))


def pair_words(left: Element, right: Element) -> list[int]:
    """As pair_load reads them."""
    return [words(c, 2)[half] for half in (0, 1) for c in (*left, *right)]


def matrix_rows(linear: Callable[[int], int]) -> list[list[int]]:
    """The rows of a struct fe_matrix.

    A mask for a bit of input word i covers coefficient i of both elements, in that bit's half of
    each word. The left takes the image's bits that lie in the same half, and the right the others.
    """
    lower_halves = 0xFFFFFFFF << 64 | 0xFFFFFFFF
    rows = []
    for bit in reversed(range(32)):
        same, crossed = [], []
        for word in (0, 1):
            lower, upper = (linear(1 << 64 * word + 32 * half + bit) for half in (0, 1))
            same.append(lower & lower_halves | upper & ~lower_halves)
            crossed.append(lower >> 32 & lower_halves | (upper & lower_halves) << 32)
        rows.append(pair_words(Element(*same), Element(*crossed)))
    return rows
