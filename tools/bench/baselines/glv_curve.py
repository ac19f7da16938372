"""The constants and kernels of the curve on which glv_sac.h's paper runs GLV-SAC.

usage: glv_curve.py FOLDER
"""

import sys
from pathlib import Path

from generate.affine import Curve
from generate.ctext import NOTICE, braces, defines, words
from generate.kernels import adx
from generate.primefield import PrimeField, modulus_source

P = 2**256 - 1539
B = 5
ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEF95AE576CE7C6CCA38E2B32E6FB6214B
GENERATOR = (8, 0x3A7B7FF553FEFCA27E9C7C83A0883AEA83018BA574C660A5DF1C2D92F191054E)
PREFIX = "bench_glv"
HALF_WORDS, ROUNDER_WORDS, ROUNDER_SHIFT = 3, 4, 320

Vector = tuple[int, int]


def cube_root_of_unity(prime: int) -> int:
    return next(root for g in range(2, prime) if (root := pow(g, prime // 3, prime)) != 1)


def short_basis(eigenvalue: int) -> tuple[Vector, Vector]:
    """Of the lattice a + b * eigenvalue = 0 mod n, by Lagrange's reduction."""
    u, v = (ORDER, 0), (-eigenvalue, 1)
    while (norm := v[0] ** 2 + v[1] ** 2) < u[0] ** 2 + u[1] ** 2:
        q = (2 * (u[0] * v[0] + u[1] * v[1]) + norm) // (2 * norm)
        u, v = v, (u[0] - q * v[0], u[1] - q * v[1])
    return u, v


def half(value: int) -> str:
    return "{" + braces(words(value % (1 << 64 * HALF_WORDS), HALF_WORDS)) + "}"


def listed(items: list[str]) -> str:
    return "{" + ", ".join(items) + "}"


def lattice_macros(eigenvalue: int) -> dict[str, object]:
    u, v = short_basis(eigenvalue)
    determinant = u[0] * v[1] - u[1] * v[0]
    basis, rounders = [], []
    # (k, 0) = k v[1] / determinant * u - k u[1] / determinant * v. Signs go into the vectors.
    for vector, weight in ((u, v[1]), (v, -u[1])):
        sign = 1 if weight * determinant > 0 else -1
        basis.append(listed([half(sign * coordinate) for coordinate in vector]))
        rounders.append(braces(words((abs(weight) << ROUNDER_SHIFT) // ORDER, ROUNDER_WORDS)))
    # Rounding leaves at most half of each vector, and 2^-64 more for the truncated rounders.
    span = max(abs(a) + abs(b) for a, b in zip(u, v))
    bits = (span // 2 + (span >> 64) + 1).bit_length()
    return {
        "GLV_BASIS": listed(basis),
        "GLV_ROUNDERS": listed(rounders),
        "GLV_COLUMNS": bits + 1,
        "GLV_BELOW_TOP": half((1 << bits) - 1),
    }


def constants(field: PrimeField) -> str:
    curve = Curve(field, 0, B)
    eigenvalue = cube_root_of_unity(ORDER)
    beta = curve.multiply(eigenvalue, GENERATOR)[0] * pow(GENERATOR[0], -1, P) % P
    macros = {
        "FE_KERNEL_PREFIX": f'"{PREFIX}"',
        **curve.macros(GENERATOR),
        "GLV_BETA": field.constant(beta),
        **lattice_macros(eigenvalue),
    }
    return field.source() + modulus_source("curve_order", ORDER, field.words) + defines(macros)


def main(folder: Path) -> None:
    field = PrimeField(P)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "constants.h").write_text(NOTICE + "#pragma once\n" + constants(field))
    (folder / "adx.S").write_text(adx.source(PREFIX, field))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
