"""Writes the digit maps that dsa_tradeoff.c measures.

usage: dsa_maps.py OUTPUT
"""

import sys
from pathlib import Path

from generate.families.modp import PREAMBLE
from generate.splitting import euclidean_map, map_source, tiling_map

# As (radix, largest multiplier). The first has two from the splitting paper's Table X.
PAPER = [(37, 3), (67, 3), (137, 3), (257, 3), (67, 7), (127, 5), (257, 6), (521, 7), (641, 4)]
TILINGS = [(29, 2), (53, 2), (101, 2), (181, 2), (257, 2), (509, 2)]
TILINGS += [(37, 3), (139, 3), (241, 3), (379, 3), (751, 3), (97, 4), (421, 5)]


def main(output: str) -> None:
    maps = [("splitting (paper)", euclidean_map(*shape)) for shape in PAPER]
    maps += [("splitting (tiling)", tiling_map(*shape)) for shape in TILINGS]
    sources = "".join(map_source(f"map_{i}", digits) for i, (_, digits) in enumerate(maps))
    listed = ", ".join(f'{{"{method}", &map_{i}}}' for i, (method, _) in enumerate(maps))
    Path(output).write_text(f"{PREAMBLE}{sources}#define TRADEOFF_MAPS {listed}\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
