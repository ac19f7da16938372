"""Every claim about one build. A kernel of the build that has none is an error."""

import configparser
import re
from collections.abc import Iterator
from pathlib import Path

from backends import ranking

from . import mulx_contracts
from .claim import Claim
from .listing import Image
from .vector_contracts import FIELDS, Instances
from .words import Unproved

CORE = Path(__file__).resolve().parents[2] / "engine-core"

# Kernels that are proved as parts of another, and those that only move limbs between lanes.
WITHIN = {
    "kernel_mul": "fe_mul",
    "kernel_reduce_mul": "fe_mul",
    "kernel_sqr": "fe_sqr",
    "kernel_reduce_sqr": "fe_sqr",
    "clmul_firsts": "fe_mul_c0",
}
MOVES = {"fe4_pick", "fe_pick", "fe_copy_if"}


def primes() -> dict[str, int]:
    """Of each curve, from its own file."""
    found = {}
    for path in CORE.glob("instances/*/*.ini"):
        config = configparser.ConfigParser(inline_comment_prefixes=("#", ";"))
        config.read(path, "utf-8-sig")
        found[path.stem] = int("".join(config["curve"]["p"].split()), 0)
    return found


def kernels_of(header: Path, users: str) -> set[str]:
    """The field's functions that a back end's header defines, and that the code above it calls."""
    text = header.read_text()
    names = set(re.findall(r"^(?:INLINE|OUTLINE) .*?\b((?:fe4?|kernel|clmul)_\w+)\(", text, re.M))
    for included in re.findall(r'#include "(backends/\S*mersenne\S*)"', text):
        names |= kernels_of(CORE / included, users)
    return {name for name in names if re.search(rf"\b{name}\(", users)}


def require_covered(header: Path, claims: list[Claim]) -> None:
    above = (path for path in CORE.rglob("*.[ch]") if CORE / "backends" not in path.parents)
    kernels = kernels_of(header, "".join(path.read_text() for path in above)) - MOVES
    proved = {claim.routine.symbol.removeprefix("instance_") for claim in claims}
    if missing := {name for name in kernels if WITHIN.get(name, name) not in proved}:
        raise Unproved(f"{header.relative_to(CORE)}: no proof of {', '.join(sorted(missing))}")


def vector_claims(build: Path) -> Iterator[Claim]:
    p_of = primes()
    for backend in ranking(build).backends:
        for header in sorted(backend.headers) if backend.families and not backend.emulated else ():
            if (field := Path(header).stem) not in FIELDS:
                continue
            claims: list[Claim] = []
            for path in sorted(build.glob(f"proofs/{field}-*-{backend.name}.so")):
                curve = path.stem.split("-")[1]
                title = f"{curve} {backend.name}"
                claims += FIELDS[field](
                    Instances(title, backend.name, Image(path), p_of.get(curve, 2))
                )
            require_covered(CORE / "backends" / header, claims)
            yield from claims


def claims_of(build: Path) -> list[Claim]:
    module, claims = Image(build / "fastec.so"), list(vector_claims(build))
    for curve, p in primes().items():
        folder = build / "engine-core" / "CMakeFiles" / f"fastec_{curve}_data.dir"
        (objects,) = folder.rglob("adx.S.o")
        source = build / "generated" / curve / "adx.S"
        if not (found := list(mulx_contracts.claims(source, objects, module, p))):
            raise Unproved(f"the module has no mulx kernel of {curve}")
        claims += found
    return claims
