"""Writes the digit map from which DSA's tables are built at run time. See modp/table.h.

usage: modp.py MAP OUTPUT

MAP is the radix and the largest multiplier, as in an instance file.
"""

import math
import sys
from pathlib import Path

from ctext import NOTICE, initialiser, word_array
from splitting import DigitMap, map_source, parse_map

PREAMBLE = NOTICE + '#include "modp/table.h"\n'


def modp_map_source(name: str, digits: DigitMap) -> str:
    """Defines `static const struct modp_map name`."""
    fields = initialiser(
        digits=f"&{name}_digits",
        values=f"{name}_values",
        carry_max=max(1, *map(abs, digits.carries())),
    )
    return (
        map_source(f"{name}_digits", digits)
        + word_array(f"{name}_values", digits.columns)
        + f"static const struct modp_map {name} = {fields};\n"
    )


def table_cost(digits: DigitMap) -> int:
    """In plain exponentiations, each of which takes about one product for a bit of q."""
    products_per_row = 2 * max(digits.radix // 2, *digits.columns)
    return math.ceil(products_per_row / math.log2(digits.radix)) + 2


def main(text: str, output: str) -> None:
    digits = parse_map(text)
    cost = f"enum {{ DSA_TABLE_COST = {table_cost(digits)} }};\n"
    Path(output).parent.mkdir(parents=True, exist_ok=True)
    Path(output).write_text(PREAMBLE + modp_map_source("dsa_map", digits) + cost)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
