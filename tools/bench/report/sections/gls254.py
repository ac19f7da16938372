import json
from collections.abc import Iterator

from ..results import Result, Table
from ..workshop import Workshop, run

RUNS = 24


def measure(shop: Workshop) -> Iterator[Result]:
    """the λ-coordinate paper's Table 8"""
    program = shop.build("gls254_table8") / "tools" / "gls254" / "gls254_table8"
    shop.progress("Table 8")
    runs = [json.loads(run(program, "--json").stdout) for _ in range(shop.repeats(RUNS))]

    columns = {"2-GLV method": "", "Constant-time": "", "Cores": "d", "Kernels": "", "µs": ".1f"}
    columns |= {"Bytes": ",d", "Paper, Haswell cycles": ",d"}
    table = Table("gls254", "GLS254: multiplying a random point", columns)
    for rows in zip(*(each["rows"] for each in runs)):
        best = min(rows, key=lambda row: row["nanoseconds"])
        table.add(
            best["method"] + (f", t = {best['t']}" if best["t"] else ""),
            "yes" if best["constant_time"] else "no",
            best["cores"],
            runs[0]["backend"],
            best["nanoseconds"] / 1e3,
            best["bytes"],
            best["paper_cycles"],
        )
    yield table
