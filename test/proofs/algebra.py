"""Rational functions of generic points on a curve, and the affine group laws, on FLINT."""

import flint

POINTS = 4


class Ratio:
    """Two are equal if they are the same function of points that lie on the curve."""

    def __init__(self, curve, top, bottom):
        common = top.gcd(bottom)
        self.curve, self.top, self.bottom = curve, top / common, bottom / common

    def __add__(self, other):
        other = self.curve.number(other)
        top = self.top * other.bottom + other.top * self.bottom
        return Ratio(self.curve, top, self.bottom * other.bottom)

    def __mul__(self, other):
        other = self.curve.number(other)
        return Ratio(self.curve, self.top * other.top, self.bottom * other.bottom)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __truediv__(self, other):
        other = self.curve.number(other)
        assert not self.curve.vanishes(other.top), "a denominator is always zero"
        return self * Ratio(self.curve, other.bottom, other.top)

    def __pow__(self, exponent):
        return Ratio(self.curve, self.top**exponent, self.bottom**exponent)

    def __eq__(self, other):
        return self.curve.vanishes((self - other).top)

    def __repr__(self):
        return f"<{len(self.top)} terms over {len(self.bottom)}>"


class Curve:
    """`points` are generic, and `z` and `w` are free. The equations of the points have coprime
    leading terms, so they are a Groebner basis: the remainder by all of them is a normal form.
    """

    def __init__(self, p):
        names = [f"{letter}{i}" for letter in "yxzw" for i in range(POINTS)]
        kind = flint.nmod_mpoly_ctx if p == 2 else flint.fmpz_mod_mpoly_ctx
        self.ring = kind.get(names, ordering="lex", modulus=p)
        self.p, self.equations = p, []
        free = [Ratio(self, x, self.ring.constant(1)) for x in self.ring.gens()]
        y, x, self.z, self.w = (free[i : i + POINTS] for i in range(0, len(free), POINTS))
        self.points = list(zip(x, y))

    def impose(self, equation):
        self.equations = [equation(x, y).top for x, y in self.points]

    def number(self, value):
        if isinstance(value, Ratio):
            return value
        return Ratio(self, self.ring.constant(value % self.p), self.ring.constant(1))

    def vanishes(self, polynomial):
        for equation in self.equations:
            polynomial %= equation
        return polynomial.is_zero()

    def subtract(self, p, q):
        return self.add(p, self.negate(q))


class Weierstrass(Curve):
    """y^2 = x^3 + cx^2 + ax + b"""

    def __init__(self, p, a, b, c=0):
        super().__init__(p)
        self.a, self.c = a, c
        self.impose(lambda x, y: y * y - ((x + c) * x + a) * x - b)

    def negate(self, p):
        return p[0], -p[1]

    def along(self, slope, p, q):
        x = slope * slope - self.c - p[0] - q[0]
        return x, slope * (p[0] - x) - p[1]

    def add(self, p, q):
        return self.along((q[1] - p[1]) / (q[0] - p[0]), p, q)

    def double(self, p):
        return self.along(((3 * p[0] + 2 * self.c) * p[0] + self.a) / (2 * p[1]), p, p)


class Edwards(Curve):
    """-x^2 + y^2 = 1 + d x^2 y^2"""

    def __init__(self, p, d):
        super().__init__(p)
        self.d = d
        self.impose(lambda x, y: y * y - x * x - 1 - d * (x * y) ** 2)

    def negate(self, p):
        return -p[0], p[1]

    def add(self, p, q):
        (x1, y1), (x2, y2) = p, q
        t = self.d * x1 * x2 * y1 * y2
        return (x1 * y2 + y1 * x2) / (1 + t), (y1 * y2 + x1 * x2) / (1 + -t)

    def double(self, p):
        return self.add(p, p)


class Binary(Curve):
    """y^2 + xy = x^3 + ux^2 + b, for any u and b in a field of characteristic 2."""

    def __init__(self):
        super().__init__(2)
        self.u, b = self.w[:2]
        self.impose(lambda x, y: y * y + x * y + (x + self.u) * x * x + b)

    def along(self, slope, p, q):
        x = slope * slope + slope + self.u + p[0] + q[0]
        return x, slope * (p[0] + x) + x + p[1]

    def add(self, p, q):
        return self.along((p[1] + q[1]) / (p[0] + q[0]), p, q)

    def double(self, p):
        return self.along(p[0] + p[1] / p[0], p, p)
