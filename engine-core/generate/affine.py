"""Affine arithmetic on y^2 = x^3 + ax + b, for making tables and constants."""

from dataclasses import dataclass

from .primefield import PrimeField

Point = tuple[int, int]


@dataclass(frozen=True)
class Curve:
    field: PrimeField
    a: int
    b: int

    def contains(self, point: Point) -> bool:
        x, y = point
        return (x**3 + self.a * x + self.b - y * y) % self.field.p == 0

    def add(self, a: Point, b: Point) -> Point:
        """a + b, unless that is the identity."""
        p = self.field.p
        (x1, y1), (x2, y2) = a, b
        rise, run = (3 * x1 * x1 + self.a, 2 * y1) if a == b else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, p) % p
        x3 = (slope * slope - x1 - x2) % p
        return x3, (slope * (x1 - x3) - y1) % p

    def multiply(self, k: int, point: Point) -> Point:
        result = point
        for bit in bin(k)[3:]:
            result = self.add(result, result)
            if bit == "1":
                result = self.add(result, point)
        return result

    def has_order(self, point: Point, prime: int) -> bool:
        try:
            return self.multiply(prime - 1, point) == (point[0], -point[1] % self.field.p)
        except ValueError:  # A smaller multiple is the identity, whose slope has no inverse.
            return False

    def entry(self, a: Point) -> list[int]:
        return self.field.element(a[0]) + self.field.element(a[1])

    def constant(self, point: Point) -> str:
        return "{" + ", ".join(map(self.field.constant, point)) + "}"

    def macros(self, generator: Point) -> dict[str, object]:
        """What weierstrass/affine.h needs."""
        return {
            "CURVE_A": self.field.constant(self.a),
            "CURVE_A_IS_ZERO": int(self.a == 0),
            "CURVE_A_IS_MINUS_3": int(self.a == self.field.p - 3),
            "CURVE_B": self.field.constant(self.b),
            "CURVE_G": self.constant(generator),
        }
