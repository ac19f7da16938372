"""Asks the programs of this folder questions (see driver.h), and makes inputs for them.

FASTEC_BUILD names the build folder, FASTEC_RUNNER an emulator to run the programs in, and
FASTEC_SEED the seed of the random inputs. FASTEC_ROUNDS multiplies their number.
"""

import enum
import json
import os
import random
import shlex
import subprocess
from pathlib import Path

import pytest
from backends import ranking

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("FASTEC_BUILD", ROOT / "build"))
PROGRAMS = BUILD / "test" / "core"
RUNNER = shlex.split(os.environ.get("FASTEC_RUNNER", ""))
SEED = os.environ.get("FASTEC_SEED", "fastec")
ROUNDS = int(os.environ.get("FASTEC_ROUNDS", "1"))
UNSUPPORTED = 77

RANKING = ranking(BUILD)
# What an old x86-64 CPU lacks, up to these, QEMU supplies. The emulated back ends need no more.
EMULATOR = ["qemu-x86_64", "-cpu", "max"]
QEMU_FEATURES = {"PCLMUL", "AVX2", "ADX"} if RANKING.built_for == "x86_64" else set()
TESTED = [each for each in RANKING.backends if each.needs <= RANKING.features | QEMU_FEATURES]


def backends(family, four_way=None):
    """The names of those that the tests run for a family, of one width or of both."""
    return [b.name for b in TESTED if family in b.families and four_way in (None, b.four_way)]


class Status(enum.IntEnum):
    OK = 0
    UNKNOWN_BACKEND = 1
    UNSUPPORTED_BACKEND = 2
    WRONG_LENGTH = 3
    NOT_CANONICAL = 4
    NOT_ON_CURVE = 5
    WRONG_SUBGROUP = 6
    BAD_PRIVATE_KEY = 7
    BAD_DOMAIN = 8
    BAD_SIGNATURE = 9
    RANDOM_FAILED = 10
    HASH_FAILED = 11
    FAULT = 13


def build_option(name):
    lines = (BUILD / "CMakeCache.txt").read_text().splitlines()
    return next(line.split("=", 1)[1] for line in lines if line.startswith(f"{name}:"))


needs_tables = pytest.mark.skipif(
    build_option("FASTEC_TABLES") == "none", reason="built without tables"
)


def as_text(argument):
    if isinstance(argument, int):
        argument = argument.to_bytes((argument.bit_length() + 7) // 8, "big")
    return argument if isinstance(argument, str) else argument.hex() or "-"


def ask(program, questions, *options):
    """The answers, as lists of integers. A question is a tuple of strings, bytes and integers."""
    text = "".join(" ".join(map(as_text, question)) + "\n" for question in questions)
    command = [*RUNNER, PROGRAMS / program, *options]
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    if result.returncode == UNSUPPORTED:
        result = subprocess.run([*EMULATOR, *command], input=text, capture_output=True, text=True)
    assert result.returncode == 0 and not result.stderr, f"seed {SEED}: {result.stderr}"
    lines = result.stdout.splitlines()
    assert len(lines) == text.count("\n") > 0
    return [[int(field.replace("-", "0"), 16) for field in line.split()] for line in lines]


def check(program, cases, *options):
    """Asserts the answers to (question, expected answer) pairs. Expected bytes are big-endian."""
    cases = list(cases)
    answers = ask(program, [question for question, _ in cases], *options)
    for (question, expected), answer in zip(cases, answers):
        expected = [int.from_bytes(x, "big") if isinstance(x, bytes) else x for x in expected]
        assert answer == expected, f"seed {SEED}: {' '.join(map(as_text, question))}"


def vectors(name):
    return json.loads((ROOT / "test/data/vectors" / f"{name}.json").read_text())


def generator(label):
    return random.Random(f"{SEED} {label}")


def runs(rng, bits):
    """A number made of long runs of ones and zeros, which drive carries far."""
    value, filled = 0, 0
    while filled < bits:
        length = rng.choice([1, 2, 31, 32, 33, 63, 64, 64, 64, 65, 128, rng.randrange(1, bits + 1)])
        value |= rng.choice([0, (1 << length) - 1]) << filled
        filled += length
    return value % (1 << bits)


def awkward(rng, limit, landmarks=()):
    """A number below the limit: near an end or a landmark, made of runs, or uniform."""
    kind = rng.randrange(5)
    if kind == 0:
        return (rng.choice([0, *landmarks]) + rng.randrange(-3, 4)) % limit
    if kind == 1:
        return (limit - 1 - runs(rng, rng.randrange(1, limit.bit_length()))) % limit
    return rng.randrange(limit) if kind == 2 else runs(rng, limit.bit_length()) % limit
