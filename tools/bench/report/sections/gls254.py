from collections.abc import Iterator

from ..results import Result, Table
from ..workshop import Workshop

SECONDS = 12


def measure(shop: Workshop) -> Iterator[Result]:
    """the λ-coordinate paper's Table 8"""
    backend = shop.ranking().running("gls254")[0]
    program = shop.program(f"table8_{backend.name}")
    shop.progress("Table 8")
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
    yield table
