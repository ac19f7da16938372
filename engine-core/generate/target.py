"""What a build asks of the generator."""

from dataclasses import dataclass

BUDGETS = ("none", "small", "default", "large")


@dataclass(frozen=True)
class Target:
    budget: str
    kernels: frozenset[str]  # the modules of kernels/ whose assembly its back ends call
    quad: bool  # whether one of them needs the constants of quadfield.py

    @property
    def has_tables(self) -> bool:
        return self.budget != "none"
