from collections.abc import Iterator

from ..results import Result, Table
from ..workshop import Workshop, records

SECONDS = 5
# For the kernels that multiply one element at a time.
SMALL_KERNELS, LOOP_STACK_MAX, SMALL_STACK_MAX = ("adx", "neon", "portable"), 512, 2048
FIELD_BITS = {"GLV-SAC": 256, "EAC331": 331, "EAC358": 358}
# Table 3 of the follow-up paper: the bytes of field registers, without Z and with it.
PAPER_BYTES = {"EAC331": "207 / 249", "EAC358": "269 / 314"}


def against_glv_sac(shop: Workshop) -> Table:
    columns = {"Method": "", "Field, bits": "d", "Kernels": "", "µs": ".1f"}
    columns |= {"Time over GLV-SAC's": ".2f", "Like for like": ""}
    table = Table("eac", "EAC against GLV-SAC", columns)
    program = shop.program("chains")
    shop.progress("EAC against GLV-SAC")
    glv, *_ = timed = shop.timed(program, shop.seconds(SECONDS))
    for each in timed:
        method, kernels, ns = each["method"], each["kernels"], each["ns"]
        alike = "" if each is glv else "yes" if kernels == glv["kernels"] else "no"
        table.add(method, FIELD_BITS[method], kernels, ns / 1e3, ns / glv["ns"], alike)
    return table


def whole_stacks(shop: Workshop, budget: str) -> dict[tuple[str, str, str], int]:
    """With the wipe, by curve, kernels and operation."""
    found = records(shop.program("stack", budget))
    return {(r["algorithm"], r["kernels"], r["operation"]): r["with_wipe"] for r in found}


def stack(shop: Workshop) -> Table:
    columns = {"Curve": "", "Kernels": "", "Chain loop": "d", "Exchange": "d"}
    columns |= {"Key, without tables": "d", "Key, with tables": "d", "Paper, without / with Z": ">"}
    table = Table("eac-stack", "EAC: bytes of stack", columns)
    usual = whole_stacks(shop, "default")
    small = {} if shop.quick else whole_stacks(shop, "none")
    for curve, kernels, operation in usual:
        if operation != "keygen":
            continue
        (loop,) = records(shop.program(f"chain_stack_{curve.lower()}_{kernels}"))
        keys = (stacks.get((curve, kernels, "keygen")) for stacks in (small, usual))
        table.add(
            curve, kernels, loop["used"], usual[curve, kernels, "derive"], *keys, PAPER_BYTES[curve]
        )
        if kernels in SMALL_KERNELS:
            table.at_most(f"the stack of {curve}'s loop on {kernels}", loop["used"], LOOP_STACK_MAX)
    for (curve, kernels, operation), depth in small.items():
        if curve in PAPER_BYTES and kernels in SMALL_KERNELS:
            table.at_most(
                f"the stack of {curve}'s {operation} on {kernels}", depth, SMALL_STACK_MAX
            )
    return table


def measure(shop: Workshop) -> Iterator[Result]:
    """addition chains against GLV-SAC, and the stack that they use"""
    yield against_glv_sac(shop)
    yield stack(shop)
