"""What the families of prime-order curves y^2 = x^3 + ax + b share. See weierstrass/affine.h."""

from ..affine import Curve
from ..instance import Instance, require
from ..primefield import BITS_MAX, PrimeField, is_probable_prime
from ..quadfield import quad_macros
from ..target import Target
from .sources import Sources

NUMBERS = ("p", "a", "b", "gx", "gy", "n")


class PrimeCurve:
    """An instance's numbers, checked."""

    def __init__(self, instance: Instance) -> None:
        p, a, b, gx, gy, n = map(instance.number, NUMBERS)
        bits = p.bit_length()
        require(bits <= BITS_MAX, f"p has {bits} bits, and the core has room for {BITS_MAX}")
        require(p > 3 and is_probable_prime(p), "p is not a prime above 3")
        require((4 * a**3 + 27 * b**2) % p, "the curve is singular")

        self.instance, self.prefix = instance, instance.prefix
        self.field = PrimeField(p)
        self.curve = Curve(self.field, a % p, b % p)
        self.generator, self.order = (gx % p, gy % p), n

        require(self.curve.contains(self.generator), "the generator is not on the curve")
        require(n > 3 and is_probable_prime(n), "n is not a prime above 3")
        require(self.curve.has_order(self.generator, n), "n is not the generator's order")
        require((n - p - 1) ** 2 <= 4 * p, "the curve has a cofactor")

    def sources(self, target: Target, largest_scalar: int = 0) -> Sources:
        """The table serves scalars up to `largest_scalar`, or else all."""
        out = Sources(self.instance, self.field, target)
        out.define(self.curve.macros(self.generator))
        # Where the four-way field does not cover p, its units keep to field/prime.h.
        if target.quad and target.has_tables:
            out.define(quad_macros(self.field, self.curve.a))
        out.add_table(self.curve, self.generator, self.order, largest_scalar)
        return out
