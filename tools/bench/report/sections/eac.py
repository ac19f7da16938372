from collections.abc import Iterator

from ..results import Result, Table
from ..workshop import Workshop, records

SECONDS = 5
LOOP_STACK_MAX = 512
FIELD_BITS = {"GLV-SAC": 256, "EAC331": 331, "EAC358": 358}
# Table 3 of the follow-up paper: the bytes of field registers, without Z and with it.
PAPER_BYTES = {"EAC331": "207 / 249", "EAC358": "269 / 314"}


def against_glv_sac(shop: Workshop) -> Table:
    columns = {"Method": "", "Field, bits": "d", "Kernels": "", "µs": ".1f"}
    columns |= {"Time over GLV-SAC's": ".2f", "Like for like": ""}
    table = Table("eac", "EAC against GLV-SAC", columns)
    program = shop.program("chains")
    shop.progress("EAC against GLV-SAC")
    glv, *_ = timed = records(program, shop.seconds(SECONDS))
    for each in timed:
        method, kernels, ns = each["method"], each["kernels"], each["ns"]
        alike = "" if each is glv else "yes" if kernels == glv["kernels"] else "no"
        table.add(method, FIELD_BITS[method], kernels, ns / 1e3, ns / glv["ns"], alike)
    return table


def stack(shop: Workshop) -> Table:
    columns = {"Curve": "", "Kernels": "", "Chain loop": "d", "Its operands": "d"}
    columns |= {"Whole exchange": "d", "With the wipe": "d", "Paper, without / with Z": ">"}
    table = Table("eac-stack", "EAC: bytes of stack", columns)
    for whole in records(shop.program("stack")):
        curve, kernels = whole["algorithm"], whole["kernels"]
        if curve not in PAPER_BYTES:
            continue
        (loop,) = records(shop.program(f"chain_stack_{curve.lower()}_{kernels}"))
        depths = (loop["used"], loop["operands"], whole["used"], whole["with_wipe"])
        table.add(curve, kernels, *depths, PAPER_BYTES[curve])
        table.at_most(f"the stack of {curve}'s loop on {kernels}", loop["used"], LOOP_STACK_MAX)
    return table


def measure(shop: Workshop) -> Iterator[Result]:
    """addition chains against GLV-SAC, and the stack that they use"""
    yield against_glv_sac(shop)
    yield stack(shop)
