"""Reduction modulo p = 2^bits - gap."""

from ..ctext import word_count
from ..primefield import PrimeField
from .x86 import RDX, Kernel


class Mersenne:
    """Every element is below 2^(bits + 2), and the top word has room for what a sum adds."""

    def __init__(self, k: Kernel, field: PrimeField) -> None:
        self.k = k
        self.field = field
        self.count = field.words
        self.top_bits = field.bits % 64

    def add(self, t: list[str], b: list[str]) -> list[str]:
        self.k.chain("add", "adc", t, b)
        return self.fold(t, signed=False)

    def subtract(self, t: list[str], pointers: list[str]) -> list[str]:
        for pointer in pointers:
            self.k.subtract_from(t, pointer)
        return self.fold(t, signed=True)

    def take_excess(self, top: str, shift: str) -> str:
        """Clears what lies above 2^bits in the top word, and returns it, shifted down."""
        excess = self.k.copy(top)
        self.k.emit(shift, excess, f"${self.top_bits}")
        self.k.emit("and", top, self.k.immediate((1 << self.top_bits) - 1))
        return excess

    def fold(self, t: list[str], signed: bool, more: str = "") -> list[str]:
        """Replaces excess * 2^bits by excess * gap; `more` is further excess, from a product.

        A signed t keeps one 2^bits, which outweighs any negative excess * gap.
        """
        k, gap = self.k, self.field.gap
        excess = self.take_excess(t[-1], "sar")
        if more:
            k.emit("add", excess, more)
            k.release(more)
        if signed:
            k.emit("bts", t[-1], f"${self.top_bits}")
            k.emit("dec", excess)

        addends = [excess]
        if more and gap.bit_length() + 64 - self.top_bits > 62:
            k.emit("mov", RDX, f"${gap}")
            addends = [k.take(), k.take()]
            k.emit("mulx", addends[1], addends[0], excess)
            if signed:  # A negative excess is small, so its product has a high word of -1.
                k.emit("sar", excess, "$63")
                k.emit("or", addends[1], excess)
                addends += [excess] * self.count
        else:
            if gap > 1:
                k.emit("imul", excess, f"${gap}")
            if signed:
                sign = k.copy(excess)
                k.emit("sar", sign, "$63")
                addends += [sign] * self.count
        k.chain("add", "adc", t, addends)
        k.release(*dict.fromkeys([excess, *addends]))
        return t

    def scale(self, t: list[str], factor: int, addends: list[str]) -> list[str]:
        """t * factor + addends, which must fit len(addends) words, or len(t) with no addends."""
        k = self.k
        k.emit("mov", RDX, k.constant(factor))
        result, below = [], k.take()
        k.emit("xor", below, below)
        for i, word in enumerate(t):
            high = k.take()
            k.emit("mulx", high, word, word)
            if i:
                k.emit("adcx", word, below)
            if addends:
                k.emit("adox", word, addends[i])
            k.release(below)
            result.append(word)
            below = high
        if len(addends) > len(t):
            k.emit("adox", below, addends[-1])
            k.emit("adc", below, "$0")
            return [*result, below]
        k.release(below)
        return result

    def reduce(self, t: list[str], pointers: list[str]) -> list[str]:
        """t - (the elements at the pointers) mod p, by 2^(64 count) = gap * 2^(64 count - bits)."""
        k, gap = self.k, self.field.gap
        used = word_count(2 * (self.field.bits + 2))
        low, high = t[: self.count], t[self.count : used]
        k.release(*t[used:])

        low[-1] = k.load(low[-1])
        more = self.take_excess(low[-1], "shr")

        shift = 1 << 64 - self.top_bits
        if gap * shift >> 64:
            t = self.scale(self.scale(high, gap, []), shift, low)
        else:
            t = self.scale(high, gap * shift, low)
        k.release(*low)
        for pointer in pointers:
            k.subtract_from(t, pointer)
        return self.fold(t, signed=bool(pointers), more=more)


class CrowdedMersenne(Mersenne):
    """p leaves one bit of the top word, and an element is any value of its words. What a sum
    carries out of them joins that bit in the excess.
    """

    def add(self, t: list[str], b: list[str]) -> list[str]:
        above = self.k.take()
        self.k.emit("xor", above, above)
        self.k.chain("add", "adc", [*t, above], b)
        return self.fold_down(t, above)

    def subtract(self, t: list[str], pointers: list[str]) -> list[str]:
        """Each difference keeps one 2^bits, so that its excess is at most zero."""
        k = self.k
        for pointer in pointers:
            k.subtract_from(t, pointer)
            excess = k.take()
            k.emit("sbb", excess, excess)
            k.emit("bts", t[-1], "$63")
            k.emit("adc", excess, excess)
            k.emit("dec", excess)
            k.emit("imul", excess, f"${-self.field.gap}")
            k.chain("sub", "sbb", t, [excess])
            k.release(excess)
        return t

    def fold_down(self, t: list[str], above: str) -> list[str]:
        """Leaves t + above * 2^(bits + 1) just above 2^bits at most."""
        k = self.k
        k.emit("btr", t[-1], "$63")
        k.emit("adc", above, above)
        k.emit("imul", above, f"${self.field.gap}")
        k.chain("add", "adc", t, [above])
        k.release(above)
        return t

    def reduce(self, t: list[str], pointers: list[str]) -> list[str]:
        low, high = t[: self.count], t[self.count :]
        *t, above = self.scale(high, 2 * self.field.gap, [*low, self.k.constant(0)])
        self.k.release(*low)
        return self.subtract(self.fold_down(t, above), pointers)
