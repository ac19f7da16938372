"""The files that the generator writes for one group over a prime field."""

from collections.abc import Mapping

from ..ctext import NOTICE, defines
from ..instance import Instance
from ..kernels import assembly_files
from ..primefield import PrimeField
from ..splitting import Element, Group, table_layout, table_source
from ..target import Target


class Sources:
    """They start with the field and its kernels. A family adds what its units need."""

    def __init__(self, instance: Instance, field: PrimeField, target: Target) -> None:
        self.instance, self.target = instance, target
        self.header = field.source()
        self.data = '#include "fastec/curve.h"\n'
        self.assembly = assembly_files(target.kernels, instance.prefix, field)
        if self.assembly:
            self.define({"FE_KERNEL_PREFIX": f'"{instance.prefix}"'})

    def define(self, macros: Mapping[str, object]) -> None:
        self.header += defines(macros)

    def declare(self, macro: str, symbol: str, declaration: str) -> None:
        """Units know the symbol as the macro. It takes the place of {} in the declaration."""
        self.header += declaration.format(symbol) + "\n"
        self.define({macro: symbol})

    def add_table(self, group: Group[Element], base: Element, order: int, largest: int = 0) -> None:
        """For scalars up to `largest`, or else all. The budget `none` gets no table."""
        if not self.target.has_tables:
            return
        table, digits = f"{self.instance.prefix}_table", self.instance.digit_map(self.target.budget)
        self.declare("CURVE_TABLE", table, "extern const struct splitting_table {};")
        self.define({"CURVE_MULTIPLIERS": digits.multipliers})
        self.data += table_source(table, group, base, order, digits, largest)

    def add_key_shape(self, entry_words: int, order: int, largest: int = 0) -> None:
        """For the tables that public keys get at run time."""
        if self.target.has_tables:
            shape = f"{self.instance.prefix}_key_shape"
            self.declare("KEY_SHAPE", shape, "extern const struct splitting_table {};")
            layout = table_layout(self.instance.key_map(), entry_words, order, largest)
            self.data += layout.source(shape)

    def files(self) -> dict[str, str]:
        return {
            "constants.h": f"{NOTICE}#pragma once\n{self.header}",
            "data.c": NOTICE + self.data,
            **self.assembly,
        }
