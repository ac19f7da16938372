"""Writes the shapes of the splitting tables that tradeoff.c builds and measures on one curve.

usage: curve_maps.py INSTANCE OUTPUT
"""

import sys
from pathlib import Path

from generate.ctext import NOTICE
from generate.families.prime_curve import PrimeCurve
from generate.instance import Instance
from generate.splitting import KEY_MAP, parse_map, table_layout

# Radices, by the largest multiplier. The module's own maps are added to these. The Euclidean ones
# include those of the splitting paper's Table XII that have at most 256 columns.
TILINGS = {2: (37, 61, 137, 257, 509), 3: (37, 139, 241, 379, 541, 751), 4: (97,), 5: (421,)}
EUCLIDEAN = {2: (23, 47, 97, 233, 257, 761), 3: (31, 127, 509), 4: (71, 79, 433), 6: (97, 257)}


def main(path: Path, output: Path) -> None:
    instance = Instance(path)
    group = PrimeCurve(instance)
    maps = [f"{radix} {m}" for m, radices in TILINGS.items() for radix in radices]
    maps += [f"{radix} {m} euclidean" for m, radices in EUCLIDEAN.items() for radix in radices]
    shipped = {"key": KEY_MAP, **instance.tables}
    sources, rows = [], []
    for i, text in enumerate(dict.fromkeys([*maps, *shipped.values()])):
        layout = table_layout(parse_map(text), 2 * group.field.words, group.order)
        method = "splitting (paper)" if "euclidean" in text else "splitting (tiling)"
        budgets = " ".join(name for name in shipped if name != "key" and shipped[name] == text)
        sources.append(layout.source(f"shape_{i}"))
        rows.append(f'{{"{method}", "{budgets}", {int(text == shipped["key"])}, &shape_{i}}}')
    output.write_text(f"{NOTICE}{''.join(sources)}#define TRADEOFF_SHAPES {', '.join(rows)}\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
