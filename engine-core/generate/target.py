"""What a build asks of the generator."""

from dataclasses import dataclass

BUDGETS = ("none", "small", "default", "large")

# adx is the assembly of kernels/adx.py, and quad the constants of quadfield.py.
KERNELS = ("adx", "quad")


@dataclass(frozen=True)
class Target:
    budget: str
    kernels: frozenset[str]

    @property
    def has_tables(self) -> bool:
        return self.budget != "none"
