"""Words as integer forms. A word is any form that is congruent to it modulo 2^64, so a sum wraps
only when something asks for its value.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Optional

from .atoms import CASES_MAX, Atoms
from .forms import Form
from .words import ONES, Unproved, Words

WRAP = 1 << 64


class Integers(Words[Form]):
    def __init__(self, atoms: Atoms) -> None:
        self.atoms = atoms

    def constant(self, number: int) -> Form:
        return Form.of(number)

    def known(self, x: Form) -> Optional[int]:
        value = x.constant()
        return None if value is None else value % WRAP

    def decide(self, x: Form) -> int:
        return self.atoms.decide(x) % WRAP

    def is_unsigned(self, x: Form) -> bool:
        low, high = x.over(self.atoms.boxes)
        return low >= 0 and high < WRAP

    def is_few(self, x: Form) -> bool:
        low, high = x.over(self.atoms.boxes)
        return high - low < CASES_MAX

    def unsigned(self, x: Form) -> Form:
        """The word in [0, 2^64). A form that is small but for its sign splits the proof by that."""
        low, high = x.over(self.atoms.boxes)
        wraps, word = self.atoms.divide(x, WRAP)
        if -WRAP // 2 <= low < 0 <= high < WRAP // 2:
            self.atoms.decide(wraps)
        return word

    def signed(self, x: Form) -> Form:
        """The word in [-2^63, 2^63)."""
        wraps, word = self.atoms.divide(x + WRAP // 2, WRAP)
        self.atoms.wraps.append(wraps)
        return word - WRAP // 2

    def low_bits(self, x: Form, bits: int) -> Form:
        return self.unsigned(x) if bits == 64 else self.atoms.divide(x, 1 << bits)[1]

    def add(self, x: Form, y: Form) -> Form:
        return x + y

    def subtract(self, x: Form, y: Form) -> Form:
        return x - y

    def shift_left(self, x: Form, count: int) -> Form:
        return x * (1 << count)

    def shift_right(self, x: Form, count: int) -> Form:
        return self.atoms.divide(self.unsigned(x), 1 << count)[0]

    def shift_signed(self, x: Form, count: int) -> Form:
        return self.atoms.divide(self.signed(x), 1 << count)[0]

    def multiply(self, x: Form, y: Form) -> Form:
        x, y = (z if z.constant() is None else self.signed(z) for z in (x, y))
        return self.atoms.product(x, y)

    def multiply_wide(self, x: Form, y: Form, bits: int) -> tuple[Form, Form]:
        product = self.atoms.product(self.low_bits(x, bits), self.low_bits(y, bits))
        high, low = self.atoms.divide(product, 1 << bits)
        return low, high

    def carry_chain(
        self, x: Form, y: Form, carry: Form, sign: int
    ) -> tuple[Form, Callable[[], Form]]:
        @cache
        def exactly() -> tuple[Form, Form]:
            total = self.unsigned(x) + (self.unsigned(y) + carry) * sign
            return self.atoms.divide(total, WRAP)

        plain = (
            self.is_unsigned(x) and self.is_unsigned(y) and not (self.is_few(x) and self.is_few(y))
        )
        return exactly()[1] if plain else x + (y + carry) * sign, lambda: exactly()[0] * sign

    def operands(self, x: Form, y: Form) -> tuple[Form, Optional[int], Optional[int]]:
        """Of a bitwise operation: one, its value, and the other's value if either has one. A mask
        is decided.
        """
        if self.known(x) is None and self.known(y) is None:
            x, y = (Form.of(self.decide(z)) if self.is_few(z) else z for z in (x, y))
        if self.known(y) is None:
            x, y = y, x
        return x, self.known(x), self.known(y)

    def and_(self, x: Form, y: Form) -> Form:
        x, value, mask = self.operands(x, y)
        if mask is None:
            raise Unproved("no rule for the and of two unknown words")
        if value is not None:
            return Form.of(value & mask)
        if mask == ONES:
            return x
        if mask != 0 and self.is_few(x):
            return self.and_of_few(self.signed(x), mask)
        parts = []
        for run in re.finditer("1+", f"{mask:064b}"[::-1]):
            field = self.shift_right(x, run.start()) if run.start() else x
            parts.append((1 << run.start(), self.low_bits(field, len(run[0]))))
        return Form.sum(parts)

    def and_of_few(self, x: Form, mask: int) -> Form:
        """The low bit of a borrow needs no cases, or a long difference would have too many."""
        found = self.atoms.range_of(x, lambda box: box in ((-1, 0), (0, 1)))
        if found == (0, 1):
            return x * (mask & 1)
        return x * -1 if found == (-1, 0) and mask == 1 else Form.of(self.decide(x) & mask)

    def or_(self, x: Form, y: Form) -> Form:
        """It is a sum if one word lies below the lowest bit that the other can have."""
        if self.known(x) is None and self.known(y) is None and (self.is_few(x) or self.is_few(y)):
            x, y = (Form.of(self.decide(z)) if self.is_few(z) else z for z in (x, y))
        a, b = self.known(x), self.known(y)
        if (a is not None and b is not None) or ONES in (a, b):
            return Form.of((a or 0) | (b or 0))
        for lower, upper in ((x, y), (y, x)):
            unit = min((times & -times for times in upper.terms.values()), default=0)
            low, high = lower.over(self.atoms.boxes)
            if unit == 0 or (low >= 0 and high < unit):
                return x + y
        raise Unproved("no rule for the or of words that may overlap")

    def xor(self, x: Form, y: Form) -> Form:
        x, value, mask = self.operands(x, y)
        if value is not None and mask is not None:
            return Form.of(value ^ mask)
        if mask not in (0, ONES):
            raise Unproved("no rule for the exclusive or of unknown words")
        return Form.of(-1) - x if mask else x
