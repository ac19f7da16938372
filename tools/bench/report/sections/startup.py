import time
from collections.abc import Iterator
from pathlib import Path

from ..results import Result, Table
from ..workshop import BenchError, Workshop, records, run

LOADS, FIRST_SIGNATURES, THREAD_SECONDS = 400, 40, 6
LOAD_MS_MAX = 1
CURVES = ("P-256", "P-384")


def command_ms(shop: Workshop, config: Path) -> float:
    start = time.perf_counter()
    run(shop.openssl, "rand", "-out", shop.file("random"), 1, env={"OPENSSL_CONF": config})
    return (time.perf_counter() - start) * 1e3


def loading(shop: Workshop) -> Table:
    columns = {"Module, MB": ".2f", "`openssl rand 1`, ms": ".2f", "Stock, ms": ".2f"}
    table = Table("loading", "Loading", {**columns, "Added, ms": ".2f"})
    configs = (shop.config(), shop.stock_config())
    shop.progress("loading")
    listing = run(shop.openssl, "list", "-providers", env={"OPENSSL_CONF": configs[0]}).stdout
    if "fastec" not in listing:
        raise BenchError(f"{shop.openssl} does not load the module")
    times = [[command_ms(shop, config) for config in configs] for _ in range(shop.repeats(LOADS))]
    ours, stock = map(min, zip(*times))
    table.add(shop.module().stat().st_size / 1e6, ours, stock, ours - stock)
    table.at_most("what loading adds, in ms", ours - stock, LOAD_MS_MAX)
    return table


def first_signature(shop: Workshop) -> Table:
    columns = dict.fromkeys(("First, µs", "Later, µs", "Stock first, µs", "Stock later, µs"), ".0f")
    table = Table("first-signature", "A process's first signature", {"Curve": "", **columns})
    for curve in CURVES:
        command = (shop.program("first_signature"), shop.key(curve))
        contenders = (shop.ours(curve), shop.stock(curve))
        shop.progress(f"first signature on {curve}")
        rounds = range(shop.repeats(FIRST_SIGNATURES))
        runs = [[records(*command, *each)[0] for each in contenders] for _ in rounds]
        keys = ("first_ns", "later_ns")
        table.add(curve, *(min(r[key] for r in side) / 1e3 for side in zip(*runs) for key in keys))
    return table


def threads(shop: Workshop) -> Table:
    columns = {"Curve": "", "One thread": ",d", "Two": ",d", "Scaling": ".2f"}
    columns |= {"Stock, one": ",d", "Stock, two": ",d", "Stock's scaling": ".2f"}
    table = Table("threads", "Signatures a second from threads that share a key", columns)
    for curve in CURVES:
        command = (shop.program("threaded_signing"), shop.seconds(THREAD_SECONDS))
        shop.progress(f"threads on {curve}")
        timed = records(*command, *shop.ours(curve), *shop.stock(curve))
        one, two, stock_one, stock_two = (record["per_second"] for record in timed)
        table.add(curve, one, two, two / one, stock_one, stock_two, stock_two / stock_one)
        table.at_least(f"scaling to two threads on {curve}", two / one, stock_two / stock_one)
    return table


def measure(shop: Workshop) -> Iterator[Result]:
    """loading, the first signature, and threads"""
    yield loading(shop)
    yield first_signature(shop)
    yield threads(shop)
