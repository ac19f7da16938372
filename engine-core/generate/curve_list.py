"""Lists the standard curves, for the programs that reach them only through OpenSSL."""

from pathlib import Path
from typing import NamedTuple

from .ctext import NOTICE, defines
from .instance import Instance

FOLDER = Path(__file__).resolve().parents[1] / "instances" / "curves"


class Listed(NamedTuple):
    name: str  # OpenSSL's short name, as in a trace
    usual_name: str  # NIST's, if it has one
    length: int  # of a coordinate or a scalar, in bytes


def listed(path: Path) -> Listed:
    try:
        instance = Instance(path)
        usual = "nist_name" if "nist_name" in instance.curve else "name"
        length = -(-instance.number("p").bit_length() // 8)
        return Listed(instance.name("name"), instance.name(usual), length)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def standard_curves() -> list[Listed]:
    """NIST's first, and then by length."""
    curves = map(listed, sorted(FOLDER.glob("*.ini")))
    return sorted(curves, key=lambda curve: (curve.name == curve.usual_name, curve.length))


def sources() -> dict[str, str]:
    rows = [f'X("{name}", "{usual}", {length})' for name, usual, length in standard_curves()]
    macros = {"STANDARD_CURVES(X)": " ".join(rows), "STANDARD_CURVE_COUNT": len(rows)}
    return {"curve_list.h": f"{NOTICE}#pragma once\n{defines(macros)}"}
