"""Runs each fuzz target from a fixed seed. Needs a sanitized build with FASTEC_FUZZ.

With FASTEC_FUZZ_SECONDS each runs that long from a random seed instead, and keeps its corpus in the
build folder. An input that fails is left there too; put it in regressions/TARGET/ once it passes.
"""

import os
import re
from pathlib import Path

import pytest
from harness import BUILD
from harness.hosts import run

PROGRAMS = BUILD / "test" / "fuzz"
SECONDS = os.environ.get("FASTEC_FUZZ_SECONDS")
RUNS = {
    "handshake": 3000,
    "key_files": 4000,
    "key_tables": 1500,
    "parameters": 4000,
    "points": 4000,
    "signatures": 4000,
}


@pytest.mark.parametrize("target", RUNS)
def test_target(tmp_path, target):
    corpus = PROGRAMS / f"corpus-{target}" if SECONDS else tmp_path
    corpus.mkdir(exist_ok=True)
    kept = Path(__file__).parent.glob(f"regressions/{target}")
    limits = [f"-max_total_time={SECONDS}"] if SECONDS else [f"-runs={RUNS[target]}", "-seed=1"]
    options = ["-max_len=400", "-len_control=0", f"-artifact_prefix={PROGRAMS}/{target}-"]
    log = run(PROGRAMS / f"fuzz_{target}", *limits, *options, corpus, *kept).stderr
    print(target, log.splitlines()[-1])
    # The program's own branches are under 400, so the module's are being counted.
    assert int(re.search(r"DONE +cov: (\d+)", log)[1]) > 600
