"""Claims about F(2^254), as field/binary.h defines it: pairs c0 + c1 u with u^2 = u + 1, of binary
polynomials of 128 bits that stand for their residues modulo z^127 + z^63 + 1.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from .bits import ZERO, Bit, Bits, Vector, plus, times
from .claim import Arrays, Claim, edge_between
from .words import ONES, Unproved

Element = tuple[Vector, Vector]

NOTHING = (ZERO,) * 127


def reduced(polynomial: Sequence[Bit]) -> Vector:
    bits = list(polynomial)
    while len(bits) > 127:
        top = bits.pop()
        bits[len(bits) - 127] ^= top
        bits[len(bits) - 64] ^= top
    return tuple(bits)


def product(a: Element, b: Element) -> Element:
    (a0, a1), (b0, b1), highest = a, b, times(a[1], b[1])
    return plus(times(a0, b0), highest), plus(plus(times(a0, b1), times(a1, b0)), highest)


EQUATIONS: dict[str, Callable[..., Element]] = {
    "fe_mul": product,
    "fe_mul_c0": lambda a, b: (times(a[0], b[0]), NOTHING),
    "fe_sqr": lambda a: product(a, a),
    "fe_mul_u": lambda a: (a[1], plus(*a)),
    "fe_conjugate": lambda a: (plus(*a), a[1]),
    "fe_canonical": lambda a: a,
}


def element(words: Sequence[Vector], lane: int) -> Element:
    """The low words of both coefficients, in every lane, come before the high ones."""
    low, high = words[2 * lane :], words[len(words) // 2 + 2 * lane :]
    return low[0] + high[0], low[1] + high[1]


@dataclass(frozen=True)
class BinaryClaim(Claim):
    """In each lane, for any words, the result is congruent to what EQUATIONS gives. That of
    fe_canonical also has a degree below 127.
    """

    kernel: str

    def words(self) -> Bits:
        return Bits()

    def sample(self, random: Random) -> Arrays:
        inputs = (each for each in self.routine.arguments if not each.written)
        return {x.name: [edge_between(random, 0, ONES) for _ in range(x.words)] for x in inputs}

    def is_true(self, inputs: list[list[Vector]], result: list[Vector]) -> bool:
        for lane in range(len(result) // 4):
            expected = EQUATIONS[self.kernel](*(element(words, lane) for words in inputs))
            for found, wanted in zip(element(result, lane), expected):
                if reduced(found) != reduced(wanted) or (
                    self.kernel == "fe_canonical" and found[127]
                ):
                    return False
        return True

    def holds_for(self, inputs: Arrays, outputs: Arrays) -> bool:
        *given, result = ([*map(Bits().constant, x)] for x in (*inputs.values(), outputs["r"]))
        return self.is_true(given, result)

    def prove(self) -> int:
        bits = Bits()
        inputs = (each for each in self.routine.arguments if not each.written)
        given = {each.name: [bits.unknown() for _ in range(each.words)] for each in inputs}
        result = self.routine.run(bits, given)["r"]
        if len(result) < 4:
            raise Unproved("the claim is vacuous: it has no lane")
        if not self.is_true(list(given.values()), result):
            raise Unproved("the equation fails")
        return 1
