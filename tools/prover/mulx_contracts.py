"""The claims of the mulx kernels. Each is the contract at the head of its routine in adx.S."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .listing import GENERAL, Image
from .modular import ModularClaim, Number, constant
from .routine import Argument, Routine
from .shapes import Shape
from .words import Unproved

# What backends/adx/prime.h tells the compiler that a call may change.
CLOBBERED = {*GENERAL, "flags"} - {"rbp", "rsp"}


def limits(conditions: list[str], constants: dict[str, int]) -> dict[str, int]:
    pairs = (condition.split(" < ") for condition in conditions)
    return {name: constant(limit, constants) for name, limit in pairs}


def claim_of(contract: dict[str, Any], module: Image, p: int) -> ModularClaim:
    name, words = contract["routine"], contract["words"]
    constants = {key: constant(text, {}) for key, text in contract["constants"].items()}
    inputs, results = (limits(contract[key], constants) for key in ("requires", "ensures"))
    if constants[contract["modulo"]] != p:
        raise Unproved(f"{name}: the contract's modulus is not the curve's")
    if {*inputs.values()} != {results["r"]} or results["r"] < p:
        raise Unproved(f"{name}: the contract has not one range, of at least p, for all elements")
    if not set(contract["changes"]) <= CLOBBERED:
        raise Unproved(f"{name}: the contract changes more than callers allow for")

    overlaps = contract["aliasing"]
    arguments = [
        Argument(operand, register, words, 8, operand in results, overlaps.get(operand, ()))
        for operand, register in contract["pointers"].items()
    ]
    return ModularClaim(
        name=name.removeprefix("fastec_"),
        backend="adx",
        routine=Routine(module, name, arguments, frozenset(contract["changes"]), contract["stack"]),
        p=p,
        equation=contract["equation"],
        inputs={x: Number(x, Shape.below(limit, words)) for x, limit in inputs.items()},
        result=Number("r", Shape.below(results["r"], words)),
        constants={key: [value] for key, value in constants.items()},
    )


def claims(source: Path, objects: Path, module: Image, p: int) -> Iterator[ModularClaim]:
    """Of each routine that the assembled object gives to the module."""
    texts = re.findall(r"/\* contract (\{.*?\}) \*/", source.read_text(), re.DOTALL)
    contracts = {contract["routine"]: contract for contract in map(json.loads, texts)}
    for name, span in Image(objects).symbols.items():
        if span and name in module.symbols:
            if name not in contracts:
                raise Unproved(f"{name} has no contract")
            yield claim_of(contracts[name], module, p)
