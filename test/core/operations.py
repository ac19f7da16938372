"""The operations on secrets that secrets.c must visit, so that none can drop out unnoticed."""

from drive import build_option
from model_curves import STANDARD


def expected(binary, prime, wide):
    """The names, given the back ends of each kind that the CPU can run."""
    names = {f"GLS254 {b} {verb}" for b in binary for verb in ("keygen", "derive", "sign")}
    for name in ("EAC331", "EAC358"):
        names |= {f"{name} {b} {verb}" for b in wide for verb in ("keygen", "derive")}
    verbs = ["check", "draw", "keygen", "sign", "derive"]
    verbs += ["atomic-keygen", "atomic-sign", "atomic-derive"]
    names |= {f"{curve.name} {b} {verb}" for curve in STANDARD for b in prime for verb in verbs}
    if build_option("FASTEC_TABLES") != "none":
        names |= {f"{c.name} {b} {verb}" for c in STANDARD for b in wide for verb in verbs[:5]}
        verbs = ["check", "sign", "sign-without-table"]
        names |= {f"DSA2048 {b} {verb}" for b in prime for verb in verbs}
    return names


def parse(output):
    """Lines of a three-word name and some counts, as (name, counts) pairs."""
    rows = [line.split() for line in output.splitlines()]
    return [(" ".join(row[:3]), [int(count) for count in row[3:]]) for row in rows]
