"""Turns an instance file into the sources that its units need.

usage: instance.py FILE BUDGET FOLDER

Writes constants.h, data.c (the table and the domain) and adx.S into the folder.
"""

import sys
from configparser import ConfigParser
from pathlib import Path

from adx import kernels_source
from ctext import NOTICE, braces, initialiser
from primefield import PrimeField, modulus_source
from quadfield import quad_macros
from splitting import parse_map, table_source
from weierstrass import Curve

CHAIN_STEPS = 256


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def largest_coefficient(balanced: bool) -> int:
    """Of P or phi(P) in any chain; a balanced one has at most half of its steps big."""
    if not balanced:
        small, large = 1, 1
        for _ in range(CHAIN_STEPS):
            small, large = large, small + large
        return large
    # The bound proved with the 331-bit curve: 8 alpha + 11 beta, where
    # alpha + beta sqrt(2) = (1 + sqrt(2))^(steps / 2 - 2).
    alpha, beta = 1, 0
    for _ in range(CHAIN_STEPS // 2 - 2):
        alpha, beta = alpha + 2 * beta, alpha + beta
    return 8 * alpha + 11 * beta


class Instance:
    def __init__(self, path: Path, budget: str) -> None:
        config = ConfigParser()
        config.read_string(path.read_text())
        self.section = config["curve"]
        self.prefix = f"fastec_{path.stem}"
        self.numbers = {
            key: int("".join(self.section[key].split()), 0)
            for key in ("p", "a", "b", "gx", "gy", "n")
        }
        p, a, b, gx, gy, self.order = self.numbers.values()
        self.numbers["a"] %= p
        self.field = PrimeField(p)
        self.curve = Curve(self.field, a % p, b)
        self.generator = (gx, gy)
        self.digits = None if budget == "none" else parse_map(config["tables"][budget])
        self.is_eac = "chains" in self.section
        self.balanced = self.section.get("chains") == "balanced"
        self.largest = largest_coefficient(self.balanced) if self.is_eac else 0

        require(self.curve.contains(self.generator), "the generator is not on the curve")
        last = self.curve.multiply(self.order - 1, self.generator)
        require(last == (gx, p - gy), "n is not the generator's order")
        require((self.order - p - 1) ** 2 <= 4 * p, "the curve has a cofactor")
        if self.is_eac:
            require(self.order > 3 * self.largest**2, "the order is too small for its chains")
        else:
            require(p % 4 == 3, "point decompression needs p = 3 mod 4")
            require(self.order.bit_length() == self.field.bits, "p and n differ in length")

    def constants(self) -> str:
        field, curve = self.field, self.curve
        macros: dict[str, object] = {
            "FE_KERNEL_PREFIX": f'"{self.prefix}"',
            "CURVE_A": field.constant(curve.a),
            "CURVE_A_IS_ZERO": int(curve.a == 0),
            "CURVE_A_IS_MINUS_3": int(curve.a == field.p - 3),
            "CURVE_B": field.constant(curve.b),
            "CURVE_G": curve.constant(self.generator),
        }
        text = field.source()
        if self.digits:
            macros["CURVE_TABLE"] = f"{self.prefix}_table"
            macros["CURVE_MULTIPLIERS"] = self.digits.multipliers
            text += f"extern const struct splitting_table {self.prefix}_table;\n"
            macros["CURVE_QUAD_MULTIPLY"] = f"{self.prefix}_quad_multiply"
            text += f"void {self.prefix}_quad_multiply(uint64_t *xyzz, const uint64_t *k);\n"
            macros.update(quad_macros(field, curve.a))
        if self.is_eac:
            macros["EAC_BETA"] = field.constant(pow(2, (field.p - 1) // 3, field.p))
            macros["EAC_BALANCED"] = int(self.balanced)
            macros["FE_SMALL_FRAME"] = 1
        else:
            high = curve.multiply(1 << field.bits // 2, self.generator)
            macros["CURVE_G_HIGH"] = curve.constant(high)
            square = -curve.a * pow(3, -1, field.p) % field.p
            root = pow(square, (field.p + 1) // 4, field.p)
            if root * root % field.p == square:
                macros["CURVE_I"] = field.constant(root)
            macros["CURVE_QUAD_CLIMB"] = f"{self.prefix}_quad_climb"
            text += f"void {self.prefix}_quad_climb(uint64_t *state, const uint64_t *swaps);\n"
            macros["CURVE_DOMAIN"] = f"{self.prefix}_domain"
            text += f"extern const struct fastec_domain {self.prefix}_domain;\n"
            text += modulus_source("curve_order", self.order, field.words)
        return text + "".join(f"#define {name} {value}\n" for name, value in macros.items())

    def domain(self) -> str:
        length = -(-self.field.bits // 8)
        nist_name = self.section.get("nist_name")
        fields = initialiser(
            name=f'"{self.section["name"]}"',
            nist_name=f'"{nist_name}"' if nist_name else "NULL",
            bits=self.field.bits,
            len=length,
            **{
                key: "(const uint8_t[])" + braces(value.to_bytes(length, "big"))
                for key, value in self.numbers.items()
            },
        )
        return f"const struct fastec_domain {self.prefix}_domain = {fields};\n"

    def data(self) -> str:
        text = '#include "fastec/curve.h"\n'
        if self.digits:
            name = f"{self.prefix}_table"
            text += table_source(
                name, self.curve, self.generator, self.order, self.digits, self.largest
            )
        return text if self.is_eac else text + self.domain()


def main(path: str, budget: str, folder: str) -> None:
    try:
        instance = Instance(Path(path), budget)
        sources = {
            "constants.h": NOTICE + "#pragma once\n" + instance.constants(),
            "data.c": NOTICE + instance.data(),
            "adx.S": kernels_source(instance.prefix, instance.field),
        }
    except (KeyError, ValueError) as error:
        sys.exit(f"{path}: {error!r}")
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, text in sources.items():
        (Path(folder) / name).write_text(text)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
