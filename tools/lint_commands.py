"""Picks the compile commands that clang-tidy checks.

usage: lint_commands.py ALL_COMMANDS CHOSEN_COMMANDS

The build compiles some sources dozens of times, once for each curve and back end. This keeps one
command for each back end of a source of the core, and one for any other source. It takes the curves
in turn, since they differ in which code they select.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = {"engine-core", "provider", "test", "tools", "examples"}

Command = dict[str, str]


def unit_of(command: Command) -> tuple[str, str]:
    """The curve and the back end, or empty strings if it is not compiled as a unit."""
    backend = re.search(r"UNIT_BACKEND=\W+(\w+)", command["command"])
    symbol = re.search(r"UNIT_SYMBOL=(\w+)", command["command"])
    return (symbol[1].removesuffix(backend[1]), backend[1]) if backend and symbol else ("", "")


def choose(commands: list[Command]) -> list[Command]:
    groups = defaultdict(list)
    for command in commands:
        path = Path(command["file"]).resolve()
        folder = path.relative_to(ROOT).parts[0] if path.is_relative_to(ROOT) else ""
        if folder in FOLDERS and path.suffix == ".c":
            groups[path, unit_of(command)[1] if folder == "engine-core" else ""].append(command)

    chosen = []
    uses: Counter[str] = Counter()
    for group in groups.values():
        chosen.append(min(group, key=lambda command: uses[unit_of(command)[0]]))
        if curve := unit_of(chosen[-1])[0]:
            uses[curve] += 1
    return chosen


def main(source: Path, target: Path) -> None:
    commands = json.loads(source.read_text())
    chosen = choose(commands)
    if not chosen:
        sys.exit(f"{source} has no command for a source under {ROOT}")
    target.parent.mkdir(exist_ok=True)
    target.write_text(json.dumps(chosen, indent=1))
    print(f"clang-tidy: {len(chosen)} of {len(commands)} commands")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
