"""The map (x, y) -> (beta x, y) of a curve with a = 0, and the constants of scalar/glv.h."""

from .affine import Curve, Point
from .ctext import braces, word_count, words
from .primefield import PrimeField

Vector = tuple[int, int]


def cube_root_of_unity(prime: int) -> int:
    return next(root for g in range(2, prime) if (root := pow(g, prime // 3, prime)) != 1)


def short_basis(eigenvalue: int, order: int) -> tuple[Vector, Vector]:
    """Of the lattice a + b * eigenvalue = 0 mod order, by Lagrange's reduction."""
    u, v = (order, 0), (-eigenvalue, 1)
    while (norm := v[0] ** 2 + v[1] ** 2) < u[0] ** 2 + u[1] ** 2:
        q = (2 * (u[0] * v[0] + u[1] * v[1]) + norm) // (2 * norm)
        u, v = v, (u[0] - q * v[0], u[1] - q * v[1])
    return u, v


def listed(items: list[str]) -> str:
    return "{" + ", ".join(items) + "}"


def lattice_macros(field: PrimeField, eigenvalue: int, order: int) -> dict[str, object]:
    half_words, point_words = field.words // 2 + 1, word_count(field.bits) + 1

    def half(value: int) -> str:
        return "{" + braces(words(value % (1 << 64 * half_words), half_words)) + "}"

    u, v = short_basis(eigenvalue, order)
    determinant = u[0] * v[1] - u[1] * v[0]
    basis, rounders = [], []
    # (k, 0) = k v[1] / determinant * u - k u[1] / determinant * v. Signs go into the vectors.
    for vector, weight in ((u, v[1]), (v, -u[1])):
        sign = 1 if weight * determinant > 0 else -1
        basis.append(listed([half(sign * coordinate) for coordinate in vector]))
        rounders.append(braces(words((abs(weight) << 64 * point_words) // order, field.words)))
    # Rounding leaves at most half of each vector, and 2^-64 more for the truncated rounders.
    span = max(abs(a) + abs(b) for a, b in zip(u, v))
    return {
        "GLV_BASIS": listed(basis),
        "GLV_ROUNDERS": listed(rounders),
        "GLV_POINT_WORDS": point_words,
        "GLV_HALF_WORDS": half_words,
        "GLV_HALF_BITS": (span // 2 + (span >> 64) + 1).bit_length(),
    }


def glv_macros(curve: Curve, generator: Point, order: int) -> dict[str, object]:
    field, eigenvalue = curve.field, cube_root_of_unity(order)
    beta = curve.multiply(eigenvalue, generator)[0] * pow(generator[0], -1, field.p) % field.p
    return {"GLV_BETA": field.constant(beta), **lattice_macros(field, eigenvalue, order)}
