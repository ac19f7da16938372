"""Field arithmetic as lists of instructions, each routine with its contract.

A back end names one of these modules as its GENERATOR. That has a function source(prefix, field),
which returns assembly whose symbols start with the prefix. C knows it as FE_KERNEL_PREFIX.
"""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec

from ..primefield import PrimeField


def assembly_files(generators: Iterable[str], prefix: str, field: PrimeField) -> dict[str, str]:
    files = {}
    for name in generators:
        module = f"{__name__}.{name}"
        source = getattr(import_module(module), "source", None) if find_spec(module) else None
        if source is None:
            raise ValueError(f"generate/kernels/ has no generator '{name}'")
        files[f"{name}.S"] = source(prefix, field)
    return files
