"""A small assembler front end for straight-line x86-64 kernels: registers, scratch, constants.

Kernels use the private convention of arch/x86_64/prime_adx.h: pointers arrive in rdi, rsi, rcx and
rbx, and only rbp and rsp are preserved. Scratch words lie in the red zone.
"""

from ctext import NOTICE, words

RDX = "%rdx"
ARGUMENTS = ("%rdi", "%rsi", "%rcx", "%rbx")
RED_ZONE = 128
ONES = (1 << 64) - 1


def is_register(operand: str) -> bool:
    return operand.startswith("%")


class Kernel:
    """One routine. A word lives in an operand: a register, a scratch slot or memory."""

    def __init__(self, name: str, arguments: int) -> None:
        self.name = name
        self.lines: list[str] = []
        self.constants: set[int] = set()
        self.free = ["%rax", *(f"%r{i}" for i in range(8, 16)), *ARGUMENTS[arguments:]]
        self.free_slots = [f"-{offset}(%rsp)" for offset in range(8, RED_ZONE + 1, 8)]
        self.uses_rbp = False

    def emit(self, instruction: str, *operands: str) -> None:
        """Takes the destination first."""
        self.lines.append(f"\t{instruction}q {', '.join(reversed(operands))}")

    def constant(self, value: int) -> str:
        """A word in read-only memory."""
        self.constants.add(value)
        return f".Lword_{value:x}(%rip)"

    def immediate(self, value: int) -> str:
        """A word in the instruction where it fits, otherwise in memory."""
        signed = value - (value >> 63 << 64)
        return f"${signed}" if -(1 << 31) <= signed < 1 << 31 else self.constant(value)

    def take(self) -> str:
        if not self.free and not self.uses_rbp:
            self.uses_rbp = True
            return "%rbp"
        return self.free.pop(0)

    def release(self, *operands: str) -> None:
        for operand in operands:
            if is_register(operand):
                self.free.append(operand)
            elif operand.endswith("(%rsp)"):
                self.free_slots.append(operand)

    def copy(self, operand: str) -> str:
        register = self.take()
        self.emit("mov", register, operand)
        return register

    def load(self, operand: str) -> str:
        """Moves a word into a register, unless it is in one."""
        if is_register(operand):
            return operand
        self.release(operand)
        return self.copy(operand)

    def spill(self, operand: str) -> str:
        """Moves a word out of its register, if it is in one."""
        if not is_register(operand):
            return operand
        slot = self.free_slots.pop(0)
        self.emit("mov", slot, operand)
        self.release(operand)
        return slot

    def chain(self, first: str, rest: str, targets: list[str], sources: list[str]) -> None:
        """One carry or borrow chain over all the targets; missing sources are zero."""
        for i, target in enumerate(targets):
            self.emit(rest if i else first, target, sources[i] if i < len(sources) else "$0")

    def subtract_from(self, targets: list[str], pointer: str) -> None:
        """targets -= the words at a pointer, which is not needed again. Leaves the borrow."""
        pointer = self.load(pointer)
        self.chain("sub", "sbb", targets, array(pointer, len(targets)))
        self.release(pointer)

    def add_if(self, targets: list[str], value: int) -> None:
        """targets += value & rdx, for a mask in rdx. Leaves the carry."""
        parts = words(value, len(targets))
        masked = {}
        for word in sorted(set(parts) - {0, ONES}):
            masked[word] = self.copy(RDX)
            self.emit("and", masked[word], self.immediate(word))
        sources = {0: "$0", ONES: RDX, **masked}
        self.chain("add", "adc", targets, [sources[word] for word in parts])
        self.release(*masked.values())

    def text(self, equation: str) -> str:
        save = ["\tpushq %rbp", "\t.cfi_adjust_cfa_offset 8", "\t.cfi_offset %rbp, -16"]
        restore = ["\tpopq %rbp", "\t.cfi_adjust_cfa_offset -8", "\t.cfi_restore %rbp"]
        body = save + self.lines + restore if self.uses_rbp else self.lines
        return "\n".join(
            [
                f"\n/* {equation} */",
                f'\t.section .text.{self.name}, "ax", @progbits',
                f"\t.globl {self.name}\n\t.hidden {self.name}\n\t.type {self.name}, @function",
                f"\t.p2align 6\n{self.name}:\n\t.cfi_startproc",
                *body,
                f"\tret\n\t.cfi_endproc\n\t.size {self.name}, . - {self.name}\n",
            ]
        )


def array(pointer: str, count: int) -> list[str]:
    return [f"{8 * i}({pointer})" for i in range(count)]


def assembly_source(kernels: dict[str, Kernel]) -> str:
    """A whole .S file, from kernels by their equations."""
    constants = sorted(set().union(*(kernel.constants for kernel in kernels.values())))
    return (
        f"{NOTICE}#include <cet.h>\n"
        + "".join(kernel.text(equation) for equation, kernel in kernels.items())
        + "\n\t.section .rodata\n\t.p2align 3\n"
        + "".join(f".Lword_{value:x}: .quad {value:#x}\n" for value in constants)
        + '\t.section .note.GNU-stack, "", @progbits\n'
    )
