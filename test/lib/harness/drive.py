"""Puts questions to the programs of test/core (see driver.h there)."""

import enum
import subprocess

from harness import BUILD, RANKING, RUNNER, SEED

PROGRAMS = BUILD / "test" / "core"
UNSUPPORTED = 77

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
