"""The constants, kernels and known answers of one method in the comparison of EAC with GLV-SAC.

usage: rival_curves.py chain|weierstrass|edwards LEVEL BITS FOLDER [GENERATOR]
"""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import curve_search
from generate.affine import Point
from generate.ctext import NOTICE, braces, defines, words
from generate.endomorphism import cube_root_of_unity, glv_macros, lattice_macros, listed
from generate.families.eac import largest_of_any_chain
from generate.instance import require
from generate.kernels import assembly_files

RANDOM_ANSWERS = 6


class Rival(NamedTuple):
    group: curve_search.Group
    macros: dict[str, object]
    keys: list[int]
    product: Callable[[int], Point]  # of a key and the generator


def chain(level: int, bits: int, random: Random) -> Rival:
    curve, generator, order = group = curve_search.weierstrass(bits)
    steps, p = 2 * level, curve.field.p
    require(order > 3 * largest_of_any_chain(steps) ** 2, "the order is too small for its chains")
    beta = cube_root_of_unity(p)

    def product(key: int) -> Point:
        u, v = generator, (beta * generator[0] % p, generator[1])
        for step in range(steps):
            u, v = u if key >> step & 1 else v, curve.add(u, v)
        return curve.add(u, v)

    macros = {"EAC_BETA": curve.field.constant(beta), "EAC_STEPS": steps, "EAC_BALANCED": 0}
    keys = [0, 2**steps - 1, *(random.getrandbits(steps) for _ in range(RANDOM_ANSWERS))]
    return Rival(group, macros | {"FE_SMALL_FRAME": 1}, keys, product)


def by_scalars(group: curve_search.Group, macros: dict[str, object], random: Random) -> Rival:
    keys = [3, group.order - 3, *(random.randrange(group.order) for _ in range(RANDOM_ANSWERS))]
    return Rival(group, macros, keys, lambda key: group.curve.multiply(key, group.generator))


def weierstrass(level: int, bits: int, random: Random) -> Rival:
    group = curve_search.weierstrass(bits)
    return by_scalars(group, glv_macros(*group), random)


def edwards(level: int, bits: int, random: Random) -> Rival:
    """The endomorphism is (x, y) -> (ix, 1/y), whose square is -1."""
    curve, generator, order = group = curve_search.edwards(bits)
    roots = (pow(g, order // 4, order) for g in range(2, order))
    eigenvalue = next(root for root in roots if root * root % order == order - 1)
    i = curve.multiply(eigenvalue, generator)[0] * pow(generator[0], -1, curve.field.p)
    numbers = {"EDWARDS_D": 1, "EDWARDS_2D": 2, "EDWARDS_I": i}
    macros = {name: curve.field.constant(value) for name, value in numbers.items()}
    return by_scalars(group, lattice_macros(curve.field, eigenvalue, order) | macros, random)


METHODS = {"chain": chain, "weierstrass": weierstrass, "edwards": edwards}


def main(method: str, level: int, bits: int, folder: Path, generators: list[str]) -> None:
    rival, prefix = METHODS[method](level, bits, Random(level)), f"bench_{method}_{level}"
    curve, generator, _ = rival.group
    field = curve.field
    answers = [
        listed([braces(words(key, field.words)), field.constant(rival.product(key)[0])])
        for key in rival.keys
    ]
    macros = {"FE_KERNEL_PREFIX": f'"{prefix}"', "RIVAL_LEVEL": level}
    macros |= {"RIVAL_ANSWERS": listed(answers), **curve.macros(generator), **rival.macros}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "constants.h").write_text(
        NOTICE + "#pragma once\n" + field.source() + defines(macros)
    )
    for name, text in assembly_files(generators, prefix, field).items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    if len(sys.argv) not in (5, 6) or sys.argv[1] not in METHODS:
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4]), sys.argv[5:])
