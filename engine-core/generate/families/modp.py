"""The digit map from which DSA's tables are built at run time. See modp/table.h."""

import math

from ..ctext import NOTICE, initialiser, word_array
from ..splitting import DigitMap, map_source, parse_map
from ..target import Target

# The radix and the largest multiplier of each budget, chosen with the benchmark's dsa_tradeoff.
MAPS = {"small": "37 3", "default": "241 3", "large": "379 3"}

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


def sources(target: Target) -> dict[str, str]:
    if not target.has_tables:
        return {"constants.h": NOTICE, "data.c": NOTICE}
    digits = parse_map(MAPS[target.budget])
    cost = f"enum {{ DSA_TABLE_COST = {table_cost(digits)} }};\n"
    return {"constants.h": PREAMBLE + modp_map_source("dsa_map", digits) + cost, "data.c": NOTICE}
