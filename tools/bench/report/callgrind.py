"""Counts instructions, for differences too small to time on a shared machine."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from .workshop import BenchError, Workshop

# Does something `count` times, in a program that is started by the words given.
Repeat = Callable[[Sequence[str], int], object]


def instructions(shop: Workshop, config: Path, repeat: Repeat, few: int, many: int) -> float:
    """For one repeat. Start-up cancels in the difference between two runs."""
    profile = shop.file("callgrind.out")
    totals = []
    for count in (few, many):
        profile.unlink(missing_ok=True)
        repeat(("valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}"), count)
        text = profile.read_text()
        if ("fastec.so" in text) == (config == shop.stock_config()):
            raise BenchError(f"the wrong providers were loaded with {config}")
        totals.append(int(re.findall(r"^totals: (\d+)", text, re.MULTILINE)[0]))
    return (totals[1] - totals[0]) / (many - few)
