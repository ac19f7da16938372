"""The benchmark's baselines give the right points.

Each program compares every method with a plain one, and fails at the first difference. Given no
time, it times a single call.
"""

import json
import subprocess

import pytest
from drive import UNSUPPORTED, needs_tables
from harness import BUILD, RANKING

pytestmark = needs_tables

SPLITTINGS = {"splitting (tiling)", "splitting (paper)"}
TABLE_8 = {"double-and-add", "halve-and-add", "parallel"}


def rows_of(program, *arguments):
    command = [BUILD / "bench" / f"bench_{program}", "0", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode == UNSUPPORTED and "ADX" not in RANKING.features:
        pytest.skip(done.stderr)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("program", "methods"),
    [
        ("tradeoff_p256", {*SPLITTINGS, "signed radix", "comb"}),
        ("chains", {"GLV-SAC", "EAC331", "EAC358"}),
        *((f"table8_{backend.name}", TABLE_8) for backend in RANKING.running("gls254")),
    ],
)
def test_every_method_is_right(program, methods):
    assert {row["method"] for row in rows_of(program)} == methods


def test_the_powers_of_dsa_are_right_and_their_tables_have_the_expected_entries():
    rows = rows_of("dsa_tradeoff", "512")
    sizes = {(row["method"], row["parameters"]): row["bytes"] // 64 for row in rows}
    assert len(sizes) == len(rows)
    assert {method for method, _ in sizes} == {
        *SPLITTINGS,
        "m0*m1 (variable-time)",
        "radix",
        "comb",
    }
    assert sizes["comb", "w=8"] == 256 and sizes["radix", "w=4"] == 64 * 16
    assert sizes["m0*m1 (variable-time)", "m0=89 m1=6"] == 90 * 29 + 1
