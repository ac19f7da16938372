"""The constants of ML-KEM (FIPS 203) and of Keccak (FIPS 202), for the code in lattice/."""

from collections.abc import Iterable, Iterator

from ..ctext import NOTICE, word_array
from ..target import Target

Q, ZETA, R = 3329, 17, 1 << 16


def centred(value: int, modulus: int = Q) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def reversed_bits(index: int) -> int:
    return int(f"{index:07b}"[::-1], 2)


def rows(name: str, table: Iterable[Iterable[int]]) -> str:
    body = ",\n".join("{" + ",".join(str(centred(x)) for x in row) + "}" for row in table)
    return f"static const _Alignas(32) int16_t {name}[][16] = {{\n{body}}};\n"


def twiddles(distance: int, sign: int) -> Iterator[list[int]]:
    """For the butterflies whose coefficients are `distance` apart: a vector for each block of rows,
    times R. Below 16 the matrix is transposed, so that lane i has coefficients 16i to 16i + 15."""
    if distance >= 16:
        starts = [[start] * 16 for start in range(0, 256, 2 * distance)]
    else:
        starts = [list(range(start, 256, 16)) for start in range(0, 16, 2 * distance)]
    for lanes in starts:
        powers = (reversed_bits((256 + start) // (2 * distance)) for start in lanes)
        yield [R * pow(ZETA, sign * power, Q) for power in powers]


def ring_source() -> str:
    scalars = {
        "Q": Q,
        "Q_INVERSE": centred(pow(Q, -1, R), R),
        "R_MOD_Q": centred(R),
        "R_SQUARED": centred(R * R),
        "R_OVER_128": centred(R // 128),
    }
    text = "enum { " + ", ".join(f"{name} = {value}" for name, value in scalars.items()) + " };\n"
    for distance in (128, 64, 32, 16, 8, 4, 2):
        text += rows(f"zetas_{distance}", twiddles(distance, 1))
        text += rows(f"inverse_zetas_{distance}", twiddles(distance, -1))
    gammas = (pow(ZETA, 2 * reversed_bits(i) + 1, Q) for i in range(128))
    factors = [R * R * factor for gamma in gammas for factor in (1, gamma)]
    return text + rows("one_and_gamma", (factors[i : i + 16] for i in range(0, 256, 16)))


def keccak_source() -> str:
    rotations, x, y = [0] * 25, 1, 0
    for step in range(24):
        rotations[x + 5 * y] = (step + 1) * (step + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    # Bit 2^j - 1 of each round's constant comes from the LFSR x^8 + x^6 + x^5 + x^4 + 1.
    constants, register = [0] * 24, 1
    for step in range(7 * 24):
        constants[step // 7] |= (register & 1) << (1 << step % 7) - 1
        register = register << 1 ^ (register >> 7) * 0x171
    return word_array("keccak_rotations", rotations) + word_array("keccak_constants", constants)


def compactions_source() -> str:
    """For backends/avx2/vec16.h: the byte shuffles that gather each subset of eight lanes."""
    words = []
    for subset in range(256):
        order = bytes(byte for byte in range(16) if subset >> byte // 2 & 1).ljust(16, b"\0")
        words += [int.from_bytes(order[i : i + 8], "little") for i in (0, 8)]
    return word_array("vec16_compactions", words)


def sources(target: Target) -> dict[str, str]:
    header = ring_source() + keccak_source() + compactions_source()
    return {"constants.h": f"{NOTICE}#pragma once\n#include <stdint.h>\n{header}", "data.c": NOTICE}
