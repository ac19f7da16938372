"""A prime field, and the form that the core gives its elements. See field/prime.h."""

from dataclasses import dataclass

from .ctext import braces, initialiser, word_count, words

BITS_MAX = 521


def is_probable_prime(n: int) -> bool:
    """Fermat's test. It is there to catch a mistyped number, and does not withstand malice."""
    return all(pow(base, n - 1, n) == 1 for base in (2, 3, 5, 7, 11, 13) if base % n)


def modulus_source(name: str, modulus: int, count: int) -> str:
    """Defines `static const struct modulus name`. See base/modular.h."""
    fields = initialiser(
        bits=modulus.bit_length(),
        words=count,
        value=braces(words(modulus, count)),
        inverse=hex(pow(-modulus, -1, 1 << 64)),
        r_squared=braces(words(pow(2, 128 * count, modulus), count)),
    )
    return f"static const struct modulus {name} = {fields};\n"


@dataclass(frozen=True)
class PrimeField:
    p: int

    @property
    def bits(self) -> int:
        return self.p.bit_length()

    @property
    def words(self) -> int:
        """At least four, which the masked scans need; only toy fields are padded."""
        return max(4, word_count(self.bits))

    @property
    def gap(self) -> int:
        return (1 << self.bits) - self.p

    @property
    def room(self) -> int:
        """The bits of the top word that p leaves free."""
        return 64 * self.words - self.bits

    @property
    def pseudo_mersenne(self) -> bool:
        """Whether p is just below a power of two, with a bit of room or enough to put off carries.

        In the second case folding adds a few units to what the room holds and takes the sum as
        signed, so the room may not exceed 62 bits.
        """
        return self.gap < 1 << 16 and (
            self.room == 1 or self.gap.bit_length() + 8 <= self.room <= 62
        )

    @property
    def held_bits(self) -> int:
        """Of a pseudo-Mersenne element as the core holds it."""
        return self.bits + min(self.room, 2)

    @property
    def scale(self) -> int:
        return 1 if self.pseudo_mersenne else 1 << 64 * self.words

    def element(self, value: int) -> list[int]:
        return words(value * self.scale % self.p, self.words)

    def constant(self, value: int) -> str:
        return "{" + braces(self.element(value)) + "}"

    def source(self) -> str:
        return (
            '#include "base/modular.h"\n'
            f"#define FE_BITS {self.bits}\n"
            f"#define FE_WORDS {self.words}\n"
            f"#define FE_GAP {self.gap if self.pseudo_mersenne else 0}\n"
            f"#define FE_ONE {self.constant(1)}\n"
            + modulus_source("field_modulus", self.p, self.words)
        )
