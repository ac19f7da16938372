"""The digit map from which DSA's tables are built at run time. See modp/table.h."""

import math

from ..ctext import NOTICE
from ..splitting import DigitMap, map_source, parse_map
from ..target import Target

# The radix and the largest multiplier of each budget, chosen with the benchmark's dsa_tradeoff.
MAPS = {"small": "37 3", "default": "241 3", "large": "379 3"}

PREAMBLE = NOTICE + '#include "splitting/table.h"\n'


def table_cost(digits: DigitMap) -> int:
    """In plain exponentiations, each of which takes about one product for a bit of q. A row takes
    its steps and a power of its base, for each sign; validating the domain takes two more.
    """
    bits = math.log2(digits.radix)
    return math.ceil(2 * (len(digits.steps()) + 1.5 * bits) / bits) + 2


def sources(target: Target) -> dict[str, str]:
    if not target.has_tables:
        return {"constants.h": NOTICE, "data.c": NOTICE}
    digits = parse_map(MAPS[target.budget])
    cost = f"enum {{ DSA_TABLE_COST = {table_cost(digits)} }};\n"
    return {"constants.h": PREAMBLE + map_source("dsa_map", digits) + cost, "data.c": NOTICE}
