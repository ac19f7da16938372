"""Machine code and constants, as objdump and pyelftools read them from a linked object."""

import re
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple, Optional, Union

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from .words import Unproved

SIZES = {"QWORD": 8, "XMMWORD": 16, "YMMWORD": 32, None: 0}
GENERAL = ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", *(f"r{i}" for i in range(8, 16))]
VECTORS = [f"ymm{i}" for i in range(32)]


class Register(NamedTuple):
    name: str  # of the whole register
    size: int  # of the part that is meant, in bytes


class Memory(NamedTuple):
    size: int
    terms: tuple[tuple[str, int], ...]  # registers with their scales; none for an object's address
    offset: int


Operand = Union[Register, Memory, int]

REGISTERS = {
    **{name: Register(name, 8) for name in GENERAL},
    **{f"{name}d" if name[1].isdigit() else f"e{name[1:]}": Register(name, 4) for name in GENERAL},
    **{name: Register(name, 32) for name in VECTORS},
    **{f"x{name[1:]}": Register(name, 16) for name in VECTORS},
}


class Instruction(NamedTuple):
    mnemonic: str
    operands: tuple[Operand, ...]  # the destination first
    code: bytes
    text: str


def parse_operand(text: str, following: int) -> Operand:
    if text in REGISTERS:
        return REGISTERS[text]
    if number := re.fullmatch(r"(0x[0-9a-f]+|\d)|([0-9a-f]+) <.*>", text):
        return int(number[1] or number[2], 16)
    place = re.fullmatch(r"(?:(QWORD|XMMWORD|YMMWORD) PTR )?\[(.*)\]", text)
    if not place:
        raise Unproved(f"no rule for the operand {text}")
    terms, offset = [], 0
    for sign, term in re.findall(r"([+-]?)([^+-]+)", place[2]):
        name, _, scale = term.partition("*")
        if name in GENERAL:
            terms.append((name, int(scale or 1)))
        elif name == "rip" or name.startswith("0x"):
            offset += following if name == "rip" else int(sign + name, 16)
        else:
            raise Unproved(f"no rule for the operand {text}")
    return Memory(SIZES[place[1]], tuple(terms), (offset + 2**63) % 2**64 - 2**63)


class Image:
    """A shared object."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.symbols: dict[str, range] = {}
        self.read_only: list[tuple[int, bytes]] = []
        self.lines: dict[int, tuple[bytes, str]] = {}
        with path.open("rb") as file:
            for section in ELFFile(file).iter_sections():
                if isinstance(section, SymbolTableSection):
                    for symbol in section.iter_symbols():
                        start = symbol["st_value"]
                        self.symbols[symbol.name] = range(start, start + symbol["st_size"])
                elif section["sh_flags"] & ~SH_FLAGS.SHF_MERGE == SH_FLAGS.SHF_ALLOC:
                    self.read_only.append((section["sh_addr"], section.data()))

    def word(self, address: int) -> int:
        for start, data in self.read_only:
            if start <= address <= start + len(data) - 8:
                return int.from_bytes(data[address - start :][:8], "little")
        raise Unproved("it reads an address that is not a constant's")

    def words(self, symbol: str) -> list[int]:
        return [self.word(address) for address in self.symbols[symbol][::8]]

    def function_at(self, address: int) -> Optional[range]:
        return next((span for span in self.symbols.values() if address in span), None)

    def disassemble(self, span: range) -> None:
        limits = [f"--start-address={span.start}", f"--stop-address={span.stop}"]
        command = ["objdump", "-d", "-M", "intel", "--insn-width=16", *limits, str(self.path)]
        listing = subprocess.check_output(command, text=True)
        for address, code, text in re.findall(r"^ *(\w+):\t(.*)\t([^#\n]*)", listing, re.MULTILINE):
            self.lines[int(address, 16)] = bytes.fromhex(code), " ".join(text.split())

    @cache  # noqa: B019 (an image lasts as long as the program)
    def instruction(self, address: int) -> Instruction:
        if address not in self.lines and (span := self.function_at(address)):
            self.disassemble(span)
        if address not in self.lines:
            raise Unproved("it leaves the object's functions")
        code, text = self.lines[address]
        mnemonic, _, rest = text.removeprefix("{evex} ").partition(" ")
        operands = (parse_operand(part, address + len(code)) for part in rest.split(",") if part)
        return Instruction(mnemonic, tuple(operands), code, text)
