from collections.abc import Iterator

from ..plot import Plot, Sample
from ..results import Result, Table
from ..workshop import Record, Workshop

SECONDS = 10
CURVES = {"p256": "P-256", "p384": "P-384"}
RIVALS = {"splitting (paper)": "Paper's map", "signed radix": "Signed radix", "comb": "Comb"}


def samples_of(timed: list[Record]) -> list[Sample]:
    """In an order that gives a method the same colour in every plot."""
    timed.sort(key=lambda r: ("variable-time" in r["method"], "paper" not in r["method"]))
    return [Sample(**record) for record in timed]


def add_comparison(table: Table, group: str, plot: Plot) -> None:
    """Each shipped table beside the fastest of every other method that is no larger."""
    for shipped in sorted(sample for sample in plot.samples if sample.budget):
        cells = []
        for method in RIVALS:
            samples = plot.series()[method]
            fitting = (each.ns / 1e3 for each in samples if each.bytes <= shipped.bytes)
            cells.append(min(fitting, default=None))
        size, time = shipped.bytes / 1024, shipped.ns / 1e3
        table.add(group, shipped.budget, shipped.parameters, size, time, *cells)


def measure(shop: Workshop) -> Iterator[Result]:
    """time against table size: splitting, signed radix and comb"""
    columns = {"Curve": "", "Budget": "", "Map": "", "KiB": ".0f", "µs": ".1f"}
    columns |= {f"{name}, µs": ".1f" for name in RIVALS.values()}
    table = Table(
        "tables", "The shipped tables, and the best of others that are no larger", columns
    )
    for instance, curve in CURVES.items():
        program = shop.program(f"tradeoff_{instance}")
        shop.progress(curve)
        samples = samples_of(shop.timed(program, shop.seconds(SECONDS)))
        plot = Plot(f"tables-{instance}", f"k·G on {curve}, in constant time", samples)
        add_comparison(table, curve, plot)
        yield plot
    yield table

    if not shop.quick:
        program = shop.program("dsa_tradeoff")
        shop.progress("DSA")
        samples = samples_of(shop.timed(program, SECONDS, 2048))
        yield Plot("tables-dsa", "Powers of g in DSA, with a 2048-bit p and a 256-bit q", samples)
