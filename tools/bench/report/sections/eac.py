from collections.abc import Iterator

from ..results import Result, Table
from ..workshop import Record, Workshop, records

SECONDS = 10
# For the kernels that multiply one element at a time.
LOOP_STACK_MAX, SMALL_STACK_MAX = 512, 2048
EDWARDS = "Edwards GLV-SAC"
# Table 11 of the first paper: the bytes of field registers.
RIVALS_BYTES = {"EAC": 269, "EAC with Z": 314, "GLV-SAC": 352, EDWARDS: 384}
RIVALS = list(RIVALS_BYTES)
# Its Tables 6 and 9, without Z and with the recoding.
PAPER_RATIOS = {("GMP", 128): "0.86, 1.19"}
# Table 3 of the follow-up paper: the bytes of field registers, without Z and with it.
PAPER_BYTES = {"EAC331": "207 / 249", "EAC358": "269 / 314"}
LADDER_BYTES = 224


def against_glv_sac(timed: list[Record]) -> Table:
    columns = {"Arithmetic": "", "Level": "d", "EAC, µs": ".1f", "With Z, µs": ".1f"}
    columns |= {"GLV-SAC, µs": ".1f", "Edwards, µs": ".1f", "EAC over GLV-SAC": ".2f"}
    columns |= {"EAC over Edwards": ".2f", "The paper's two": ">"}
    table = Table("eac", "EAC against GLV-SAC", columns)
    ns = {(r["kernels"], r["level"], r["method"]): r["ns"] for r in timed}
    for setting in {key[:2] for key in ns if key[2] == EDWARDS}:
        x_only, *others = (ns[(*setting, method)] for method in RIVALS)
        times = (each / 1e3 for each in (x_only, *others))
        table.add(*setting, *times, *(x_only / x for x in others[1:]), PAPER_RATIOS.get(setting))
    table.rows.sort(key=lambda row: (row[0] == "GMP", row[1]))
    return table


def of_the_module(timed: list[Record]) -> Table:
    columns = {"Exchange": "", "Kernels": "", "µs": ".1f", "Over GLV-SAC": ".2f"}
    table = Table("eac-module", "The module's exchanges", columns | {"Over Edwards": ".2f"})
    rivals = [r["ns"] for method in RIVALS[2:] for r in at_128_bits(timed) if r["method"] == method]
    for each in (r for r in timed if r["method"] in PAPER_BYTES):
        ratios = (each["ns"] / ns for ns in rivals)
        table.add(each["method"], each["kernels"], each["ns"] / 1e3, *ratios)
    return table


def at_128_bits(timed: list[Record]) -> list[Record]:
    return [r for r in timed if r["level"] == 128 and r["kernels"] != "GMP" and r["stack"]]


def memory(shop: Workshop, timed: list[Record]) -> Table:
    columns = {"Method": "", "Stack of an exchange": "d", "The papers' registers": "d"}
    table = Table("eac-memory", "Bytes of memory at the 128-bit level", columns)
    for each in sorted(at_128_bits(timed), key=lambda r: RIVALS.index(r["method"])):
        table.add(each["method"], each["stack"], RIVALS_BYTES[each["method"]])
    (ladder,) = (r for r in records(shop.program("core_stack")) if r["algorithm"] == "X25519")
    table.add("X25519's ladder", ladder["used"], LADDER_BYTES)
    return table


def whole_stacks(shop: Workshop, budget: str) -> dict[tuple[str, str, str], int]:
    """With the wipe, by curve, kernels and operation."""
    found = records(shop.program("core_stack", budget))
    return {(r["algorithm"], r["kernels"], r["operation"]): r["with_wipe"] for r in found}


def stack(shop: Workshop) -> Table:
    columns = {"Curve": "", "Kernels": "", "Chain loop": "d", "Exchange": "d"}
    columns |= {"Key, without tables": "d", "Key, with tables": "d", "Paper, without / with Z": ">"}
    table = Table("eac-stack", "EAC: bytes of stack", columns)
    one_way = {each.reported for each in shop.ranking().serving("eac") if not each.four_way}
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
        if kernels in one_way:
            table.at_most(f"the stack of {curve}'s loop on {kernels}", loop["used"], LOOP_STACK_MAX)
    for (curve, kernels, operation), depth in small.items():
        if curve in PAPER_BYTES and kernels in one_way:
            table.at_most(
                f"the stack of {curve}'s {operation} on {kernels}", depth, SMALL_STACK_MAX
            )
    return table


def measure(shop: Workshop) -> Iterator[Result]:
    """addition chains against GLV-SAC, and the stack that they use"""
    program = shop.program("chains")
    shop.progress("EAC against GLV-SAC")
    timed = shop.timed(program, shop.seconds(SECONDS))
    yield from (against_glv_sac(timed), of_the_module(timed), memory(shop, timed))
    yield stack(shop)
