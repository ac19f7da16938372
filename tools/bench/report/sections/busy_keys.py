import re
import shutil
from collections.abc import Iterator

from servers import traced

from ..results import Result, Skipped, Table
from ..workshop import CACHE_ON, ROOT, BenchError, Record, Word, Workshop, parse, records, run

SECONDS = {"once": 2, "until-built": 12}
TOKEN_SECONDS, TOKEN_ROUNDS = 0.25, 6
KINDS = ("P-256", "P-384", "P-521", "secp256k1", "ED25519", "GLS254-SCHNORR", "DSA2048")
WORST_MAX, ONE_TIME_MAX = 1.3, 1.03
# With this much room no build is refused, which is the worst case for time.
ROOMY = {"verify_cache_mb": "4096"}
FLOODING, BUSY, FLOOD_USES = "GLS254-SCHNORR", "ED25519", 1_000_000
CACHE_BYTES = int(CACHE_ON["verify_cache_mb"]) << 20
# Enough for each thread to outlast the leases of the tables before its own.
THREAD_USES, RESIDENT_MAX = 40_000, 1.1 * CACHE_BYTES
BY_TABLE = " table native"


def senders(shop: Workshop) -> Table:
    columns = {"Key": "", "Uses before a table, on average": ".0f"}
    columns |= {"Keys that get one and vanish": ".2f", "Keys that never recur": ".3f"}
    table = Table("senders", "Time with the cache on, over time with it off", columns)
    program = shop.program("hostile_keys")
    for kind in KINDS[:1] if shop.quick else KINDS:
        contenders, ratios = (*shop.ours(kind, **ROOMY), *shop.ours(kind)), []
        for mode, seconds in SECONDS.items():
            shop.progress(f"{kind}, each key used {mode}")
            on, off = shop.timed(program, "time", shop.seconds(seconds), mode, *contenders)
            ratios.append(on["ns"] / off["ns"])
        once, worst = ratios
        table.add(kind, on["uses"], worst, once)
        table.at_most(f"the cost of the worst keys of {kind}", worst, WORST_MAX)
        table.at_most(f"the cost of one-time keys of {kind}", once, ONE_TIME_MAX)
    return table


def floods(shop: Workshop) -> Table:
    columns = {"Distinct keys": ",d", "Each is used": "", "Heap's growth, KiB": ",.0f"}
    columns |= {"The busy key's uses": ",d", "Of those, by its table": ",d"}
    table = Table("floods", "A flood of keys, with a busy key as one use in 1000", columns)
    contenders = [x for kind in (FLOODING, BUSY) for x in shop.ours(kind, trace="yes", **CACHE_ON)]
    uses = FLOOD_USES // (100 if shop.quick else 1)
    for mode, most in (("once", 16 << 10), ("until-built", CACHE_BYTES)):
        shop.progress(f"a flood of keys used {mode}")
        done = run(shop.program("hostile_keys"), "flood", uses, mode, *contenders)
        (flood,), lines = parse(done.stdout), traced(done.stderr)
        served = sum(line.endswith(BY_TABLE) for line in lines)
        table.add(flood["keys"], mode.replace("-", " "), flood["growth"] / 1024, len(lines), served)
        table.at_least("the busy key's share of uses by its table", served / len(lines), 1)
        table.at_most("the heap's growth", flood["growth"], most)
    return table


def resident(shop: Workshop) -> Table:
    columns = {"Threads": "d", "libcrypto's allocator": "", "Growth, MiB": ".1f"}
    columns |= {"With the cache off": ".1f"}
    table = Table("resident", "Resident memory in a flood, with an arena for each thread", columns)

    def flood(allocator: str, uses: int, **options: str) -> Record:
        contenders = [x for kind in (FLOODING, BUSY) for x in shop.ours(kind, **options)]
        return records(shop.program("hostile_keys"), "threads", uses, allocator, *contenders)[0]

    for allocator, title in (("default", "its default"), ("own", "the program's, over malloc")):
        shop.progress(f"threads, with the {allocator} allocator")
        off = flood(allocator, THREAD_USES // 100)
        on = flood(allocator, THREAD_USES // (100 if shop.quick else 1), **CACHE_ON)
        table.add(on["threads"], title, on["growth"] / 2**20, off["growth"] / 2**20)
        if allocator == "default":
            table.at_most("the cache's resident memory", on["growth"] - off["growth"], RESIDENT_MAX)
    return table


def token_times(*launcher: Word, seconds: float) -> tuple[dict[str, float], list[str]]:
    done = run(*launcher, "node", ROOT / "examples" / "tokens.js", seconds)
    times = re.findall(r"^(\w+): ([\d.]+) us", done.stdout, re.MULTILINE)
    return {name: float(time) for name, time in times}, traced(done.stderr)


def tokens(shop: Workshop) -> Result:
    columns = {"Token": "", "Stock, µs": ".1f", "Cache off, µs": ".1f", "Cache on, µs": ".1f"}
    table = Table("tokens", "Checking a token in Node", columns | {"Speed-up, cache on": ".2f"})
    if not shutil.which("node"):
        return Skipped(table.name, table.title, "it needs Node")
    shop.progress("tokens in Node")

    def under(**options: str) -> tuple[Word, ...]:
        return "env", f"OPENSSL_CONF={shop.config(own_keys='no', **options)}"

    _, trace = token_times(*under(trace="once", **CACHE_ON), seconds=1)
    if sum(line.endswith(BY_TABLE) for line in trace) != 2:
        raise BenchError(f"no table served Node's tokens: {trace}")
    launchers = [(), under(), under(**CACHE_ON)]
    rounds = [
        [token_times(*launcher, seconds=shop.seconds(TOKEN_SECONDS))[0] for launcher in launchers]
        for _ in range(1 if shop.quick else TOKEN_ROUNDS)
    ]
    for name in rounds[0][0]:
        stock, off, on = (min(times[name] for times in column) for column in zip(*rounds))
        table.add(name, stock, off, on, stock / on)
    return table


def measure(shop: Workshop) -> Iterator[Result]:
    """public keys' tables: tokens in Node, and what a hostile sender can make them cost"""
    yield tokens(shop)
    yield senders(shop)
    yield floods(shop)
    yield resident(shop)
