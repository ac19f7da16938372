"""Each rule of the prover gives what this CPU does, in every form that the assembler accepts."""

import ctypes
import functools
import itertools
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import RANKING, ROUNDS
from harness.inputs import generator
from prover.atoms import Atoms, Impossible
from prover.bits import Bits
from prover.claim import edge_between
from prover.integers import Integers
from prover.listing import Image
from prover.machine import Machine, Pointer, Region
from prover.routine import RULES, step
from prover.scalar_rules import CONTROL
from prover.words import ONES, Unproved

# The state is words: the flags, these registers, and the memory that rsi points to.
GENERAL, VECTORS = ["rax", "rbx", "rcx", "rdx"], ["ymm0", "ymm1", "ymm2"]
PLACES = [(name, 0) for name in GENERAL] + [(x, i) for x in [*VECTORS, "memory"] for i in range(4)]
FLAGS = {"CF": 0, "ZF": 6, "OF": 11}
MEMORY_AT, FLAGS_AT = 8 * (len(PLACES) - 4), 8 * len(PLACES)

WORD = "qword ptr [rsi]"
NUMBERS = ["0", "1", "8", "13", "52", "63", "-1", "-32", "0x78", "0x96", "0xa8", "0x7fffffff"]
SCALAR_SHAPES = [
    *("", "rax", "rax, rax", "rax, rbx", "eax, eax", "eax, ebx", "rax, ebx", f"rax, {WORD}"),
    *(f"{WORD}, rax", "rax, rbx, rcx", "rax, rax, rdx", f"rdx, rbx, {WORD}", "rax, [rbx + rcx*4]"),
    *("rax, [rbx + rbx - 19]", "rax, 0x8000000000000013"),
    *(f"{start}, {x}" for start in ("rax", "eax", WORD, "rax, rbx") for x in NUMBERS),
]
VECTOR_SHAPES = ["", "xmm0, rax", "rax, xmm0", f"xmm0, {WORD}", f"{WORD}, xmm0", "ymm0, xmm1"]
VECTOR_SHAPES += ["ymm0, rax", f"ymm0, {WORD}", "xmm0, rax, 1", "xmm0, xmm1, rax, 1"]
for r, m in ("xmm", "xmmword ptr [rsi]"), ("ymm", "ymmword ptr [rsi]"):
    VECTOR_SHAPES += [f"{r}0, {r}0", f"{r}0, {r}1", f"{r}0, {m}", f"{m}, {r}0"]
    VECTOR_SHAPES += [f"{r}0, {r}1, {x}" for x in (f"{r}1", f"{r}2", m)]
    VECTOR_SHAPES += [f"{r}0{x}, {n}" for x in ("", f", {r}1", f", {r}1, {r}2") for n in NUMBERS]


def function(index, text):
    loads = [f"mov {x}, [rdi + {8 * i}]" for i, x in enumerate(GENERAL)]
    loads += [f"vmovdqu {x}, [rdi + {32 + 32 * i}]" for i, x in enumerate(VECTORS)]
    stores = [re.sub(r" (\w+), (.*)", r" \2, \1", line) for line in loads]
    lines = [
        *(f".globl run{index}; run{index}: push rbx", f"lea rsi, [rdi + {MEMORY_AT}]", *loads),
        *(f"push [rdi + {FLAGS_AT}]", "popf", f"form{index}: {text}"),
        *(f".size form{index}, . - form{index}", "pushf", f"pop [rdi + {FLAGS_AT}]", *stores),
        *("pop rbx", "vzeroupper", "ret"),
    ]
    return "; ".join(lines)


@functools.cache
def assembled(mnemonic):
    """Each form as the prover reads it, with a function that runs it."""
    shapes = VECTOR_SHAPES if re.match("v|p|mov[dauq][^b]|movq", mnemonic) else SCALAR_SHAPES
    if mnemonic == "shld":  # some of the other shapes crash the assembler
        shapes = [f"rax, rbx, {count}" for count in NUMBERS]
    lines = [function(i, f"{mnemonic} {shape}") for i, shape in enumerate(shapes)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "forms.so"

        def assemble(lines):
            command = ["cc", "-shared", "-nostdlib", "-xassembler", "-", "-o", path]
            source = "\n".join([".intel_syntax noprefix", *lines, ""])
            return subprocess.run(command, input=source, text=True, capture_output=True)

        refused = {int(line) - 2 for line in re.findall(r":(\d+): Error", assemble(lines).stderr)}
        kept = [i for i in range(len(lines)) if i not in refused]
        assert (second := assemble([lines[i] for i in kept])).returncode == 0, second.stderr
        image, library = Image(path), ctypes.CDLL(path)
        image.disassemble(range(image.symbols[f"form{kept[-1]}"].stop))
        forms = []
        for i in kept:
            try:
                forms.append(
                    (image.instruction(image.symbols[f"form{i}"].start), library[f"run{i}"])
                )
            except Unproved:
                continue
        return image, forms


def needs(instruction):
    wide = "pclmul" in instruction.mnemonic and "ymm" in instruction.text
    return {"AVX2", "ADX", "PCLMUL", "IFMA" if instruction.code[0] == 0x62 else "ADX"} | (
        {"VPCLMUL"} if wide else set()
    )


def on_cpu(run, state, flags):
    room = ctypes.create_string_buffer(FLAGS_AT + 8 + 32)
    words = (ctypes.c_uint64 * (len(PLACES) + 1)).from_buffer(room, -ctypes.addressof(room) % 32)
    words[:] = [*state, sum(flags[name] << bit for name, bit in FLAGS.items())]
    run(words)
    return words[:-1], {name: words[-1] >> bit & 1 for name, bit in FLAGS.items()}


def on_model(words, image, instruction, state, flags):
    """The words of the state after it, then those of the flags that it leaves defined."""
    machine, memory = Machine(words, image, 0), Region("memory", 32, 32, True)
    memory.cells = {8 * i: word for i, word in enumerate(state[-4:])}
    machine.registers["rsi"] = [Pointer(memory, 0)]
    for (name, i), word in zip(PLACES[:-4], state):
        machine.registers[name][i] = word
    machine.flags = {name: functools.partial(flags.get, name) for name in FLAGS}
    step(machine, instruction)
    machine.word(machine.registers["rax"][0])  # an address has no number to compare
    after = [machine.registers[name][i] for name, i in PLACES[:-4]] + [*memory.cells.values()]
    return after, {name: flag() for name, flag in machine.flags.items()}


def as_integers(image, instruction, state, flags, unknown, random):
    """Some words are unknowns, in ranges of several kinds. The case that they fall in answers."""
    boxes = {}
    for i in unknown:
        value = state[i] - random.choice([0, state[i] >> 63 << 64])
        below, above = (random.choice([0, 1, 2**20, 2**52, 2**62]) for _ in range(2))
        boxes[i] = value, random.choice([(value - below, value + above), (min(value, 0), ONES)])
    pending = [[]]
    while pending:
        atoms = Atoms(pending.pop())
        words = Integers(atoms)
        given = [
            atoms.new(boxes[i][1]) if i in boxes else words.constant(x) for i, x in enumerate(state)
        ]
        bits = {name: atoms.new((0, 1)) for name in ("CF", "OF")} | {
            "ZF": words.constant(1 - flags["ZF"])
        }
        try:
            after, left = on_model(words, image, instruction, given, bits)
            values = atoms.evaluate(
                [boxes[i][0] for i in sorted(boxes)] + [flags["CF"], flags["OF"]]
            )
        except Impossible:
            values = None
        if values:
            return [x.at(values) % 2**64 for x in after], {
                n: x.at(values) % 2**64 for n, x in left.items()
            }
        pending += atoms.pending
    raise AssertionError("no case has these values")


def as_bits(image, instruction, state, flags, unknown, random):
    words = Bits()
    given = [words.unknown() if i in unknown else words.constant(x) for i, x in enumerate(state)]
    ones = sum(state[place] << 64 * i for i, place in enumerate(sorted(unknown)))
    bits = {name: words.constant(value ^ (name == "ZF")) for name, value in flags.items()}
    after, left = on_model(words, image, instruction, given, bits)

    def value(word):
        return sum(sum(m & ones == m for m in bit) % 2 << i for i, bit in enumerate(word))

    return [*map(value, after)], {name: value(word) for name, word in left.items()}


def agreements(image, instruction, run):
    """How often the model had an answer. It need not have one, but must not give a wrong one."""
    random, count = generator(instruction.text), 0
    for round_, model in itertools.product(range(12 * ROUNDS), [as_integers] * 3 + [as_bits]):
        if model is as_bits and round_ % 6 > 1:
            continue
        state = [edge_between(random, 0, ONES) for _ in PLACES]
        flags = {name: random.randrange(2) for name in FLAGS}
        share = [0, 1, 0.5][round_ % 3]
        unknown = {i for i in range(len(PLACES)) if random.random() < share}
        try:
            after, left = model(image, instruction, state, flags, unknown, random)
        except Unproved:
            continue
        found = {name: int(word == 0) if name == "ZF" else word for name, word in left.items()}
        real, real_flags = on_cpu(run, state, flags)
        assert (after, found) == (real, {name: real_flags[name] for name in found}), (
            f"{instruction.text}, {model.__name__}, from {state} and {flags}"
        )
        count += 1
    return count


@pytest.mark.parametrize("mnemonic", sorted(RULES.keys() - CONTROL | {"lea"}))
def test_a_rule_gives_what_the_cpu_does(mnemonic):
    image, forms = assembled(mnemonic)
    forms = [(x, run) for x, run in forms if x.mnemonic == mnemonic]
    assert forms, "no form of it was tried"
    forms = [(x, run) for x, run in forms if needs(x) <= RANKING.features]
    if not forms:
        pytest.skip("this CPU lacks it")
    assert sum(agreements(image, *form) for form in forms) >= 4


@pytest.mark.skipif(not {"AVX2", "ADX"} <= RANKING.features, reason="this CPU is too old")
def test_a_wrong_rule_is_noticed(monkeypatch):
    monkeypatch.setitem(RULES, "adc", RULES["add"])
    with pytest.raises(AssertionError, match="adc"):
        test_a_rule_gives_what_the_cpu_does("adc")
