"""Tables of many sizes for one curve's generator, by each fixed-base method. See tables.h.

usage: fixed_base_tables.py INSTANCE OUTPUT
"""

import sys
from pathlib import Path

from generate.affine import Point
from generate.ctext import NOTICE, initialiser, word_array
from generate.families.prime_curve import PrimeCurve
from generate.instance import Instance
from generate.splitting import parse_map, table_shape, table_source

# Radices, by the largest multiplier. The module's own maps are added to these.
TILINGS = {2: (17, 37, 61, 137, 257, 509), 3: (37, 139, 241, 379, 541), 4: (97,), 5: (421,)}
EUCLIDEAN = {2: (23, 47, 97, 193, 383), 3: (31, 61, 127, 251, 509), 7: (67, 127, 257, 509)}
RADIX_WIDTHS = (3, 4, 5, 6, 7, 8)
COMBS = ((6, 8), (6, 4), (6, 3), (6, 2), (7, 4), (7, 3), (7, 2), (8, 2))  # block teeth, spacing


class Tables:
    def __init__(self, group: PrimeCurve) -> None:
        self.group = group
        self.entry_bytes = 8 * len(group.curve.entry(group.generator))
        self.sources: list[str] = []
        self.candidates: list[str] = []

    def name(self) -> str:
        return f"table{len(self.sources)}"

    def add(self, kind: str, source: str, entries: int, **labels: str) -> None:
        fields = {key: f'"{text}"' for key, text in {"budget": "", **labels}.items()}
        fields[kind] = f"&{self.name()}"
        self.candidates.append(initialiser(bytes=entries * self.entry_bytes, **fields))
        self.sources.append(source)

    def add_splitting(self, text: str, budget: str) -> None:
        curve, order, digits = self.group.curve, self.group.order, parse_map(text)
        shape = table_shape(digits, order // 2, order)
        self.add(
            "splitting",
            table_source(self.name(), curve, self.group.generator, order, digits),
            shape.rows * len(digits.columns) + shape.top_columns,
            method="splitting (paper)" if "euclidean" in text else "splitting (tiling)",
            parameters=f"R={digits.radix} c={digits.multipliers + 1}",
            budget=budget,
        )

    def signed_sums(self, teeth: list[Point]) -> list[Point]:
        curve = self.group.curve
        sums = [teeth[-1]]
        for x, y in reversed(teeth[:-1]):
            sums = [curve.add(a, (x, s * y % curve.field.p)) for a in sums for s in (-1, 1)]
        return sums

    def add_comb(self, block_teeth: int, spacing: int) -> None:
        curve, name = self.group.curve, self.name()
        teeth = [self.group.generator]
        while len(teeth) * spacing < curve.field.bits:
            teeth.append(curve.multiply(1 << spacing, teeth[-1]))
        blocks = (teeth[i : i + block_teeth] for i in range(0, len(teeth), block_teeth))
        points = [point for block in blocks for point in self.signed_sums(block)]
        fields = initialiser(
            spacing=spacing, teeth=len(teeth), block_teeth=block_teeth, entries=f"{name}_entries"
        )
        self.add(
            "comb",
            word_array(f"{name}_entries", [word for a in points for word in curve.entry(a)])
            + f"static const struct comb_table {name} = {fields};\n",
            len(points),
            method="comb" if spacing > 1 else "signed radix",
            parameters=f"w={block_teeth}" + (f" spacing={spacing}" if spacing > 1 else ""),
        )

    def source(self) -> str:
        return (
            f'{NOTICE}#include "baselines/tables.h"\n{"".join(self.sources)}'
            f"const struct candidate candidates[] = {{{', '.join(self.candidates)}}};\n"
            f"const size_t candidate_count = {len(self.candidates)};\n"
        )


def main(path: Path, output: Path) -> None:
    instance = Instance(path)
    maps = {f"{radix} {m}": "" for m, radices in TILINGS.items() for radix in radices}
    maps |= {f"{radix} {m} euclidean": "" for m, radices in EUCLIDEAN.items() for radix in radices}
    for budget, text in instance.tables.items():
        maps[text] = f"{maps.get(text, '')} {budget}".strip()

    tables = Tables(PrimeCurve(instance))
    for text, budget in maps.items():
        tables.add_splitting(text, budget)
    for block_teeth, spacing in (*((width, 1) for width in RADIX_WIDTHS), *COMBS):
        tables.add_comb(block_teeth, spacing)
    output.write_text(tables.source())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
