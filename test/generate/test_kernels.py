"""The assembled mulx kernels of primes of every size and shape, against their printed contracts."""

import ctypes
import itertools
import json
import re
import subprocess
from pathlib import Path

import pytest
from generate.kernels import adx
from generate.primefield import PrimeField
from gmpy2 import is_prime
from harness import ROUNDS, SEED
from harness.inputs import awkward, generator

REGISTERS = ["rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", *(f"r{i}" for i in range(8, 16))]
STACK_BYTES = 1 << 15  # with room for a signal handler
GUARD = b"\xa5" * 8

needs_adx = pytest.mark.skipif(
    not {"adx", "bmi2"} <= set(Path("/proc/cpuinfo").read_text().split()),
    reason="this CPU cannot run mulx and adcx",
)


def shapes(bits):
    """Where to seek a prime downwards, and in what steps, to reach each way of reducing."""
    top, word = 1 << bits, 1 << 64
    random = generator(bits).getrandbits(bits) | top >> 1 | 1
    alternate = sum((word - 1) << bits - 64 - 128 * i for i in range(-(-bits // 128) - 1))
    return {
        "random": (random, 2),
        "smallest": ((top >> 1) + (1 << 20) - 1, 2),
        "small gap": (top - 1, 2),
        "large gap": (top - 50001, 2),
        "gap of a word": (top - (1 << 63) - 1, 2),
        "gap just over a word": (top - word - 1, 2),
        "gap just over two words": (top - word**2 - 1, 2),
        "gap of half the length": (top - (1 << bits // 2 - 1) - 1, 2),
        "ones below": (random | word - 1, word),
        "sparse": (top - (top >> 20) - 1, top >> 60),
        "alternate words": (alternate - 1, top >> 60),
    }


def prime(bits, shape):
    start, step = shapes(bits)[shape]
    return next(filter(is_prime, itertools.count(start, -step)))


class Machine:
    """The routines of one .S file, each called on a painted stack with known registers."""

    def __init__(self, source, folder):
        self.contracts = list(map(json.loads, re.findall(r"/\* contract (.*?) \*/", source, re.S)))
        (folder / "kernels.S").write_text(source.replace(".hidden", ".globl"))
        sources = [folder / "kernels.S", Path(__file__).with_name("probe.S")]
        subprocess.run(["cc", "-shared", "-o", folder / "kernels.so", *sources], check=True)
        self.library = ctypes.CDLL(folder / "kernels.so")
        self.registers = (ctypes.c_uint64 * len(REGISTERS)).in_dll(self.library, "registers")
        self.stack = ctypes.create_string_buffer(STACK_BYTES)

    def call(self, contract, inputs, alias):
        """The result, written over the input `alias` if there is one. Checks the footprint."""
        size = 8 * contract["words"]
        before = {
            name: GUARD + inputs.get(name, 0).to_bytes(size, "little") + GUARD
            for name in contract["pointers"]
        }
        memory = {name: ctypes.create_string_buffer(raw, len(raw)) for name, raw in before.items()}
        memory["r"] = memory[alias or "r"]
        given = {name: 0xDEADBEEF00000001 + i for i, name in enumerate(REGISTERS)}
        for name, register in contract["pointers"].items():
            given[register] = ctypes.addressof(memory[name]) + len(GUARD)
        self.registers[:] = list(given.values())
        top = ctypes.addressof(self.stack) + STACK_BYTES - 8
        ctypes.memset(top - 256, GUARD[0], 256 + 8)

        self.library.probe(self.library[contract["routine"]], ctypes.c_void_p(top))

        changed = {name for name, now in zip(REGISTERS, self.registers) if now != given[name]}
        assert changed <= set(contract["changes"]) - {"rbp"}, "a register"
        below = ctypes.string_at(top - 256, 256 - 8 - contract["stack"])
        assert set(below + ctypes.string_at(top, 8)) == set(GUARD), "the stack"
        assert all(memory[name].raw == before[name] for name in inputs if name != alias), "an input"
        result = memory["r"].raw
        assert result.startswith(GUARD) and result.endswith(GUARD), "the bounds"
        return int.from_bytes(result[8:-8], "little")

    def check(self, contract, count):
        names = {name: eval(text) for name, text in contract["constants"].items()}
        p, rng = names[contract["modulo"]], generator(contract["routine"])
        limits = {
            name: eval(limit, names)
            for name, limit in (text.split(" < ") for text in contract["requires"])
        }
        left, right = contract["equation"].split(" == ")
        holds = " and ".join([f"({left} - ({right})) % p == 0", *contract["ensures"]])
        holds = compile(holds, "contract", "eval")
        ends = itertools.product(*([0, p - 1, limit - 1] for limit in limits.values()))
        drawn = ([awkward(rng, limit, [p]) for limit in limits.values()] for _ in range(count))
        aliases = itertools.cycle([None, *contract["aliasing"]["r"]])
        for values, alias in zip(itertools.chain(ends, drawn), aliases):
            inputs = dict(zip(limits, values))
            r = self.call(contract, inputs, alias)
            assert eval(holds, {**names, **inputs, "r": r}), f"the result, seed {SEED}: {inputs}"


def test_every_length_has_kernels():
    """Only the shape of the modulus matters here, so it need not be prime."""
    for bits in range(193, 522):
        for start, _ in list(shapes(bits).values())[bits % 4 :: 4]:
            assert adx.source("field", PrimeField(start)).count("/* contract") == 7


@needs_adx
@pytest.mark.parametrize(
    "bits", [193, 194, 224, 256, 257, 270, 320, 358, 384, 414, 448, 449, 480, 511, 512, 514, 521]
)
def test_kernels_keep_their_contracts(tmp_path, bits):
    for shape in shapes(bits):
        (tmp_path / shape).mkdir()
        machine = Machine(adx.source("field", PrimeField(prime(bits, shape))), tmp_path / shape)
        assert len(machine.contracts) == 7
        for contract in machine.contracts:
            machine.check(contract, 60 * ROUNDS)


@needs_adx
@pytest.mark.parametrize(
    "right, wrong, caught",
    [
        ("adoxq", "adcxq", "the result"),
        ('"r15", ', "", "a register"),
        ('"stack": ', '"stack": -8, "was": ', "the stack"),
        (", 56(", ", 64(", "the bounds"),
    ],
)
def test_a_broken_contract_is_noticed(tmp_path, right, wrong, caught):
    source = adx.source("field", PrimeField(prime(512, "random")))
    machine = Machine(source.replace(right, wrong), tmp_path)
    with pytest.raises(AssertionError, match=f"^{caught}"):
        machine.check(next(c for c in machine.contracts if c["routine"] == "field_mul"), 60)
