"""Reduction for fields in Montgomery form, where every element is below p."""

from ..ctext import word_count, words
from ..primefield import PrimeField
from .adx_product import add_row, first_row
from .x86 import ONES, RDX, Kernel


class Montgomery:
    def __init__(self, k: Kernel, field: PrimeField) -> None:
        self.k = k
        self.p = field.p
        self.count = field.words
        self.p_words = words(field.p, field.words)

    def add(self, t: list[str], b: list[str]) -> list[str]:
        """t + b mod p, for a sum below 2p."""
        k = self.k
        k.emit("xor", RDX, RDX)
        k.chain("add", "adc", [*t, RDX], b)
        k.release(*b)
        return self.subtract_p(t)

    def subtract_p(self, t: list[str]) -> list[str]:
        """(rdx, t) - p, unless that is negative."""
        k = self.k
        if k.has_room(self.count):
            less, before = [k.copy(word) for word in t], t
        else:
            less, before = t, [k.save(word) for word in t]
        k.chain("sub", "sbb", [*less, RDX], [k.immediate(word) for word in self.p_words])
        for kept, word in zip(less, before):
            k.emit("cmovc", kept, word)
        k.release(*before)
        return less

    def subtract(self, t: list[str], pointers: list[str]) -> list[str]:
        k = self.k
        for pointer in pointers:
            k.subtract_from(t, pointer)
            k.emit("sbb", RDX, RDX)
            k.add_if(t, self.p)
        return t

    def reduce(self, t: list[str], pointers: list[str]) -> list[str]:
        """t / 2^(64 count) - (the elements at the pointers) mod p.

        The low half is reduced alone, to at most p, and the high half is added after.
        """
        k = self.k
        high = self.subtract(t[self.count :], pointers)
        low = t[: self.count]
        if self.count > 6:  # Both halves do not fit the red zone, so they trade places.
            for i in range(self.count):
                high[i] = k.spill(high[i])
                low[i] = k.load(low[i])
        elif self.count > 4:
            high = [k.spill(word) for word in high]
        low = [k.load(word) for word in low]
        for _ in range(self.count):
            low = self.drop_word(low)
        return self.add(low, high)

    def drop_word(self, t: list[str]) -> list[str]:
        """(t + q * p) / 2^64, for the word q that makes it exact, in the cheapest way."""
        k = self.k
        k.emit("mov", RDX, t[0])
        above = words((self.p + 1) >> 64, self.count - 1)
        sparse = above[-1] and not any(x and y for x, y in zip(above, above[1:]))
        if self.p_words[0] == ONES and sparse and k.has_room(2 * sum(map(bool, above)) - 1):
            k.release(t[0])
            return self.add_sparse(t[1:], above)

        k.emit("imul", RDX, k.constant(pow(-self.p, -1, 1 << 64)))
        complement = (1 << 64 * self.count) - self.p
        length = word_count(complement.bit_length())
        if 2 * length <= self.count and k.has_room(length + 2):
            return self.subtract_short(t, complement)
        top = add_row(k, t, [k.constant(word) for word in self.p_words])
        k.release(t[0])
        return [*t[1:], top]

    def add_sparse(self, t: list[str], factors: list[int]) -> list[str]:
        """t + rdx * factors, where no two products meet in a word and the last is not zero."""
        k = self.k
        addends = ["$0"] * (len(factors) + 1)
        for i, factor in enumerate(factors):
            if factor:
                addends[i : i + 2] = k.take(), k.take()
                k.emit("mulx", addends[i + 1], addends[i], k.constant(factor))
        k.chain("add", "adc", [*t, addends[-1]], addends[:-1])
        k.release(*addends[:-1])
        return [*t, addends[-1]]

    def subtract_short(self, t: list[str], complement: int) -> list[str]:
        """For p = 2^(64 count) - complement: subtracts rdx * complement and puts rdx on top."""
        k = self.k
        factors = words(complement, word_count(complement.bit_length()))
        if len(factors) > 2 and factors[-1] == 1:
            top = k.take()
            k.emit("xor", top, top)
            row = [*first_row(k, [k.constant(factor) for factor in factors[:-1]], RDX), top]
            k.emit("adc", top, "$0")
        else:
            row = first_row(k, [k.constant(factor) for factor in factors])
        k.emit("mov", t[0], RDX)
        k.chain("sub", "sbb", [*t[1:], t[0]], row[1:])
        k.release(*row)
        return [*t[1:], t[0]]
