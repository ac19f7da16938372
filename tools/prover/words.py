"""What the rules of the instructions ask of a 64-bit word, whatever stands for one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, Optional, TypeVar

W = TypeVar("W")
ONES = (1 << 64) - 1


class Unproved(Exception):
    """The code is wrong, or the prover cannot show that it is right."""


class Words(ABC, Generic[W]):
    """Every result is exact. Where a kind of word has no exact answer, it raises Unproved."""

    @abstractmethod
    def constant(self, number: int) -> W: ...

    @abstractmethod
    def known(self, x: W) -> Optional[int]:
        """The word in [0, 2^64), if it is a constant."""

    @abstractmethod
    def and_(self, x: W, y: W) -> W: ...

    @abstractmethod
    def xor(self, x: W, y: W) -> W: ...

    @abstractmethod
    def add(self, x: W, y: W) -> W: ...

    @abstractmethod
    def shift_left(self, x: W, count: int) -> W: ...

    @abstractmethod
    def shift_right(self, x: W, count: int) -> W: ...

    def decide(self, x: W) -> int:
        """The word as a constant, in this one of the cases into which the proof is then split."""
        raise Unproved("no rule to split cases")

    def or_(self, x: W, y: W) -> W:
        raise Unproved("no rule for an or")

    def subtract(self, x: W, y: W) -> W:
        raise Unproved("no rule for a difference")

    def shift_signed(self, x: W, count: int) -> W:
        raise Unproved("no rule for a signed shift")

    def multiply(self, x: W, y: W) -> W:
        raise Unproved("no rule for a product")

    def multiply_wide(self, x: W, y: W, bits: int) -> tuple[W, W]:
        """The low and the high half of the product of the low `bits` bits of x and of y."""
        raise Unproved("no rule for a product")

    def carry_chain(self, x: W, y: W, carry: W, sign: int) -> tuple[W, Callable[[], W]]:
        """x + sign * (y + carry), and a way to get the carry or borrow out of it."""
        a, b, c = map(self.known, (x, y, carry))
        if a is None or b is None or c is None:
            raise Unproved("no rule for a carry")
        out, result = divmod(a + sign * (b + c), ONES + 1)
        return self.constant(result), lambda: self.constant(sign * out)

    def carryless(self, x: W, y: W) -> tuple[W, W]:
        """The low and the high half of the product of two binary polynomials."""
        raise Unproved("no rule for a carry-less product")
