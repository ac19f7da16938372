import math
from collections.abc import Iterator
from typing import NamedTuple, Optional

from ..plot import Plot, Sample, frontier
from ..results import Cell, Result, Table
from ..workshop import Workshop

PAPER, M0M1 = "splitting (paper)", "m0·m1"


class Group(NamedTuple):
    title: str
    program: str
    seconds: float = 10
    sizes: tuple[int, ...] = ()


GROUPS = {
    "p256": Group("P-256", "curve_tables_p256"),
    "p384": Group("P-384", "curve_tables_p384"),
    "p521": Group("P-521", "curve_tables_p521"),
    "dsa2048": Group("DSA 2048/256", "dsa_tables", 10, (2048, 256)),
    "dsa7680": Group("DSA 7680/384", "dsa_tables", 10, (7680, 384)),
    "dsa15360": Group("DSA 15360/512", "dsa_tables", 20, (15360, 512)),
}
# From the splitting paper's Tables X and XII: the kB of a table, and of the radix that is as fast.
CLAIMS = {
    "p256": [(PAPER, "R=71 c=5", 37, 74), (PAPER, "R=257 c=3", 170, 231)],
    "p384": [(PAPER, "R=79 c=5", 86, 283), (PAPER, "R=233 c=3", 354, 547)],
    "p521": [(PAPER, "R=97 c=7", 146, 572), (PAPER, "R=433 c=5", 726, 1621)],
    "dsa7680": [(PAPER, "R=127 c=6", 2171, 3430), (M0M1, "m0=23 m1=10", 1134, 3430)],
    "dsa15360": [(PAPER, "R=257 c=7", 8653, 13765), (M0M1, "m0=41 m1=10", 4745, 13765)],
}
SCANNED_RIVALS = (PAPER, "signed radix", "signed comb", "radix", "comb")
INDEXED_RIVALS = (*SCANNED_RIVALS, "NAF", M0M1)


def comparison(name: str, how: str, rivals: tuple[str, ...]) -> Table:
    columns = {"Group": "", "Table": "", "KiB": ",.0f", "µs": ",.1f"}
    titles = {PAPER: "Paper's map", M0M1: M0M1, "NAF": "NAF"}
    columns |= {titles.get(rival, rival.capitalize()): ",.1f" for rival in rivals}
    return Table(name, f"The shipped tables {how}, and the µs of others no larger", columns)


def compare(table: Table, group: str, plot: Plot, rivals: tuple[str, ...]) -> None:
    """Each shipped table beside the fastest of every other method that is no larger."""
    for shipped in sorted(sample for sample in plot.samples if sample.shipped):
        cells = []
        for method in rivals:
            samples = plot.series().get(method, [])
            fitting = (each.ns / 1e3 for each in samples if each.bytes <= shipped.bytes)
            cells.append(min(fitting, default=None))
        label = f"{shipped.shipped}: {shipped.parameters}"
        table.add(group, label, shipped.bytes / 1024, shipped.ns / 1e3, *cells)


def size_at(ns: float, samples: list[Sample]) -> Optional[float]:
    """The bytes at which a method takes this time, between the two nearest of its tables."""
    line = frontier(samples)
    for small, large in zip(line, line[1:]):
        if large.ns <= ns <= small.ns:
            share = (small.ns - ns) / (small.ns - large.ns)
            return small.bytes * math.pow(large.bytes / small.bytes, share)
    return None


def saving(plot: Plot, method: str, parameters: str, rival: str) -> Cell:
    series = plot.series()
    ours = next((each for each in series.get(method, []) if each.parameters == parameters), None)
    size = size_at(ours.ns, series.get(rival, [])) if ours else None
    return 1 - ours.bytes / size if ours and size else None


def measure(shop: Workshop) -> Iterator[Result]:
    """time against table size for splitting and its rivals, scanned and read by index"""
    scanned_table = comparison("tables", "in constant time", SCANNED_RIVALS)
    indexed_table = comparison("tables-indexed", "by index", INDEXED_RIVALS)
    columns = {"Group": "", "Table": "", "The paper": ".0%", "Ours, by index": ".0%"}
    columns |= {"By index, against the signed radix": ".0%", "Scanned": ".0%"}
    savings = Table("savings", "Memory saved against a radix table that is as fast", columns)

    for name, group in list(GROUPS.items())[: 1 if shop.quick else None]:
        program = shop.program(group.program)
        shop.progress(group.title)
        timed = shop.timed(program, shop.seconds(group.seconds), *group.sizes)
        samples = [Sample(**record) for record in timed]
        scanned, indexed = (
            Plot(f"{name}-{way}", f"{group.title}, {text}", [s for s in samples if s.scanned == on])
            for way, text, on in (("scanned", "scanned", True), ("indexed", "by index", False))
        )
        compare(scanned_table, group.title, scanned, SCANNED_RIVALS)
        compare(indexed_table, group.title, indexed, INDEXED_RIVALS)
        for method, parameters, size, rivals_size in CLAIMS.get(name, []):
            settings = [(indexed, "radix"), (indexed, "signed radix")]
            settings.append((scanned, "radix" if group.sizes else "signed radix"))
            found = (saving(plot, method, parameters, rival) for plot, rival in settings)
            savings.add(group.title, parameters, 1 - size / rivals_size, *found)
        yield from (scanned, indexed)
    yield from (scanned_table, indexed_table, savings)
