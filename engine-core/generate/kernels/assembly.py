"""Prints x86-64 routines for the GNU assembler."""

from collections.abc import Sequence

from ..ctext import NOTICE
from .x86 import RBP, Instruction, Routine, constant_label

# What an unwinder must know after each instruction that moves the stack.
UNWINDING = {
    Instruction("push", (RBP,)): [".cfi_adjust_cfa_offset 8", f".cfi_offset {RBP}, -16"],
    Instruction("pop", (RBP,)): [".cfi_adjust_cfa_offset -8", f".cfi_restore {RBP}"],
}


def routine_text(routine: Routine) -> str:
    name = routine.contract.routine
    lines = [".cfi_startproc"]
    for instruction in routine.instructions:
        lines.append(f"{instruction.mnemonic}q {', '.join(reversed(instruction.operands))}".strip())
        lines += UNWINDING.get(instruction, [])
    lines += [".cfi_endproc", f".size {name}, . - {name}"]
    return (
        f"\n{routine.contract.comment()}\n"
        f'\t.section .text.{name}, "ax", @progbits\n'
        f"\t.globl {name}\n\t.hidden {name}\n\t.type {name}, @function\n"
        f"\t.p2align 6\n{name}:\n" + "".join(f"\t{line}\n" for line in lines)
    )


def assembly_source(routines: Sequence[Routine]) -> str:
    """A whole .S file."""
    constants = sorted({value for routine in routines for value in routine.constants})
    return (
        f"{NOTICE}#include <cet.h>\n"
        + "".join(map(routine_text, routines))
        + "\n\t.section .rodata\n\t.p2align 3\n"
        + "".join(f"{constant_label(value)}: .quad {value:#x}\n" for value in constants)
        + '\t.section .note.GNU-stack, "", @progbits\n'
    )
