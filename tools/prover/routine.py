"""Runs a routine on any kind of word, and holds it to what it may touch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Optional

from . import scalar_rules, vector_rules
from .listing import VECTORS, Image, Instruction, Register
from .machine import Foreign, Machine, Pointer, Region
from .words import Unproved, W, Words

RULES = scalar_rules.RULES | vector_rules.RULES
STEPS_MAX = 20_000

# The System V convention.
ARGUMENTS = ("rdi", "rsi", "rdx", "rcx")
CALLER_SAVED = frozenset([*ARGUMENTS, "rax", "r8", "r9", "r10", "r11", *VECTORS])


class Argument(NamedTuple):
    """An array of words, whose address is in a register."""

    name: str
    register: str
    words: int
    alignment: int
    written: bool = False  # if so, every word must be
    overlaps: Sequence[str] = ()  # the arguments that may share its memory


def step(machine: Machine[W], instruction: Instruction) -> None:
    mnemonic, operands = instruction.mnemonic, instruction.operands
    on_halves = any(isinstance(x, Register) and x.size == 4 for x in operands)
    if mnemonic not in RULES or (on_halves and mnemonic not in scalar_rules.ON_HALVES):
        raise Unproved("no rule for this instruction")
    RULES[mnemonic](machine, *operands)


@dataclass(frozen=True)
class Routine:
    image: Image
    symbol: str
    arguments: Sequence[Argument]
    changes: frozenset[str] = CALLER_SAVED  # of the registers
    stack: int = 8192  # bytes below the return address
    numbers: Mapping[str, int] = field(default_factory=dict)  # arguments in registers
    patches: Mapping[int, Instruction] = field(default_factory=dict)  # for planting a fault

    def run(
        self,
        words: Words[W],
        inputs: Mapping[str, Sequence[W]],
        executed: Optional[dict[int, Instruction]] = None,
    ) -> dict[str, list[W]]:
        """Returns the arguments that are written. Notes each instruction in `executed`."""
        machine = Machine(words, self.image, self.stack)
        regions: dict[str, Region[W]] = {}
        for each in self.arguments:
            region = regions[each.name] = Region(
                each.name, 8 * each.words, each.alignment, each.written
            )
            region.cells |= {8 * i: word for i, word in enumerate(inputs.get(each.name, ()))}
            machine.registers[each.register] = [Pointer(region, 0)]
        for each in self.arguments:
            regions[each.name].overlaps = [regions[name] for name in each.overlaps]
        machine.registers |= {name: [words.constant(x)] for name, x in self.numbers.items()}

        before = machine.registers | {"rsp": [Pointer(machine.stack, machine.stack.size)]}
        self.execute(machine, {} if executed is None else executed)
        for name in before.keys() - self.changes:
            if machine.registers[name] != before[name]:
                raise Unproved(f"it changes {name}")
        return {
            name: [
                machine.word(region.cells.get(offset, Foreign(f"{name}, which it did not write")))
                for offset in range(0, region.size, 8)
            ]
            for name, region in regions.items()
            if region.writable
        }

    def execute(self, machine: Machine[W], executed: dict[int, Instruction]) -> None:
        address = self.image.symbols[self.symbol].start
        for _ in range(STEPS_MAX):
            instruction = self.patches.get(address) or self.image.instruction(address)
            executed[address], machine.next = instruction, address + len(instruction.code)
            try:
                step(machine, instruction)
            except Unproved as error:
                raise Unproved(f"{error}, at {address:x}: {instruction.text}") from None
            if machine.next is None:
                return
            address = machine.next
        raise Unproved("it does not end")
