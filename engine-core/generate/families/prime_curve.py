"""What the families of prime-order curves y^2 = x^3 + ax + b share. See weierstrass/affine.h."""

from collections.abc import Mapping

from ..affine import Curve
from ..ctext import NOTICE, defines
from ..instance import Instance, require
from ..kernels import adx
from ..primefield import BITS_MAX, PrimeField, is_probable_prime
from ..quadfield import quad_macros
from ..splitting import table_source
from ..target import Target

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


class Sources:
    """The files of one curve for one target. A family adds what only its units need."""

    def __init__(self, group: PrimeCurve, target: Target, largest_scalar: int = 0) -> None:
        """The table serves scalars up to `largest_scalar`, or else all."""
        field, curve, prefix = group.field, group.curve, group.prefix
        self.header = field.source()
        self.data = '#include "fastec/curve.h"\n'
        self.assembly: dict[str, str] = {}
        self.define(curve.macros(group.generator))

        if "adx" in target.kernels:
            self.define({"FE_KERNEL_PREFIX": f'"{prefix}"'})
            self.assembly["adx.S"] = adx.source(prefix, field)

        # Where the four-way field does not cover p, its units keep to field/prime.h.
        if "quad" in target.kernels and target.has_tables:
            self.define(quad_macros(field, curve.a))

        if target.has_tables:
            table, digits = f"{prefix}_table", group.instance.digit_map(target.budget)
            self.declare("CURVE_TABLE", table, "extern const struct splitting_table {};")
            self.define({"CURVE_MULTIPLIERS": digits.multipliers})
            self.data += table_source(
                table, curve, group.generator, group.order, digits, largest_scalar
            )

    def define(self, macros: Mapping[str, object]) -> None:
        self.header += defines(macros)

    def declare(self, macro: str, symbol: str, declaration: str) -> None:
        """Units know the symbol as the macro. It takes the place of {} in the declaration."""
        self.header += declaration.format(symbol) + "\n"
        self.define({macro: symbol})

    def files(self) -> dict[str, str]:
        return {
            "constants.h": f"{NOTICE}#pragma once\n{self.header}",
            "data.c": NOTICE + self.data,
            **self.assembly,
        }
