"""The constants and kernels of the curve on which glv_sac.h's paper runs GLV-SAC.

usage: glv_curve.py FOLDER
"""

import sys
from pathlib import Path

from generate.affine import Curve
from generate.ctext import NOTICE, defines
from generate.endomorphism import glv_macros
from generate.kernels import adx
from generate.primefield import PrimeField, modulus_source

P = 2**256 - 1539
B = 5
ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEF95AE576CE7C6CCA38E2B32E6FB6214B
GENERATOR = (8, 0x3A7B7FF553FEFCA27E9C7C83A0883AEA83018BA574C660A5DF1C2D92F191054E)
PREFIX = "bench_glv"


def constants(field: PrimeField) -> str:
    curve = Curve(field, 0, B)
    macros = {
        "FE_KERNEL_PREFIX": f'"{PREFIX}"',
        **curve.macros(GENERATOR),
        **glv_macros(curve, GENERATOR, ORDER),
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
