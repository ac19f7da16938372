"""The benchmark's baselines give the right points.

Each program compares every method with double-and-add, on the scalars next to 0 and n and on random
ones, and fails at the first difference. Given no time, it then times a single call.
"""

import json
import subprocess
from pathlib import Path

import pytest
from drive import UNSUPPORTED, needs_tables
from harness import BUILD


@needs_tables
@pytest.mark.parametrize(
    ("program", "methods"),
    [
        (
            "bench_tradeoff_p256",
            {"splitting (tiling)", "splitting (paper)", "signed radix", "comb"},
        ),
        ("bench_chains", {"GLV-SAC", "EAC331", "EAC358"}),
    ],
)
def test_every_method_is_right(program, methods):
    done = subprocess.run([BUILD / "bench" / program, "0"], capture_output=True, text=True)
    if done.returncode == UNSUPPORTED and " adx " not in Path("/proc/cpuinfo").read_text():
        pytest.skip(done.stderr)
    assert done.returncode == 0, done.stderr
    assert {json.loads(line)["method"] for line in done.stdout.splitlines()} == methods
