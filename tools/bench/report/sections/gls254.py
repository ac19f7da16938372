from collections.abc import Iterator

from ..results import Result, Table
from ..workshop import Workshop, records

SECONDS, OPERATION_SECONDS = 12, 3


def coordinates(shop: Workshop) -> Table:
    columns = {"Operation": "", "López–Dahab": "", "λ": "", "López–Dahab, ns": ",.0f"}
    columns |= {"λ, ns": ",.0f", "λ saves": ".0%"}
    table = Table("coordinates", "λ against López–Dahab coordinates", columns)
    backend = next(b for b in shop.ranking().running("gls254") if b.name != "vpclmul")
    counted = records(shop.program("coordinates_count"), 0)
    program = shop.program(f"coordinates_{backend.name}")
    shop.progress("λ against López–Dahab")
    timed = shop.timed(program, shop.seconds(OPERATION_SECONDS))
    counts = [f"{row['products']:.0f}M + {row['squares']:.0f}S" for row in counted]
    for i in range(0, len(timed), 2):
        theirs, ours = timed[i]["ns"], timed[i + 1]["ns"]
        table.add(timed[i]["operation"], *counts[i : i + 2], theirs, ours, 1 - ours / theirs)
    return table


def operations(shop: Workshop) -> Table:
    columns = {"Operation": "", "ns": ".1f", "In products": ".2f"}
    columns |= {"Paper, in products": ".2f", "Paper, Sandy Bridge cycles": "d"}
    table = Table("gls254-operations", "GLS254: the cost of each operation", columns)
    program = shop.program(f"gls254_operations_{shop.ranking().running('gls254')[0].name}")
    shop.progress("each operation")
    product, *_ = timed = shop.timed(program, shop.seconds(OPERATION_SECONDS))
    for row in timed:
        ratios = (row[key] / product[key] for key in ("ns", "paper_cycles"))
        table.add(row["operation"], row["ns"], *ratios, row["paper_cycles"])
    return table


def multiplications(shop: Workshop) -> Table:
    backend = shop.ranking().running("gls254")[0]
    program = shop.program(f"gls254_multiplications_{backend.name}")
    shop.progress("each multiplication")
    timed = shop.timed(program, shop.seconds(SECONDS))
    parallel = min((row for row in timed if row["t"]), key=lambda row: row["ns"])

    columns = {"2-GLV method": "", "Constant-time": "", "Cores": "d", "Kernels": "", "µs": ".1f"}
    columns |= {"Bytes": ",d", "Paper, Haswell cycles": ",d"}
    table = Table("gls254", "GLS254: multiplying a random point", columns)
    for row in (*(row for row in timed if not row["t"]), parallel):
        table.add(
            row["method"] + (f", t = {row['t']}" if row["t"] else ""),
            "yes" if row["constant_time"] else "no",
            2 if row["t"] else 1,
            backend.reported,
            row["ns"] / 1e3,
            row["bytes"],
            row["paper_cycles"],
        )
    return table


def measure(shop: Workshop) -> Iterator[Result]:
    """λ against López–Dahab coordinates, and that paper's Tables 5 and 8"""
    yield coordinates(shop)
    yield operations(shop)
    yield multiplications(shop)
