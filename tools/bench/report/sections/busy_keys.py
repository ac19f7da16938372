import re
import shutil
from collections.abc import Iterator

from servers import traced

from ..results import Result, Skipped, Table
from ..workshop import CACHE_ON, ROOT, BenchError, Word, Workshop, run

SECONDS, TOKEN_SECONDS, TOKEN_ROUNDS = 2, 0.25, 6
KINDS = ("P-256", "P-384", "P-521", "secp256k1", "ED25519", "GLS254-SCHNORR", "DSA2048")
WORST_MAX, STRANGERS_MAX = 1.3, 1.03
# With this much room no build is refused, which is the worst case for time.
ROOMY = {"verify_cache_mb": "4096"}
FLOODING, BUSY, FLOOD_USES = "GLS254-SCHNORR", "ED25519", 1_000_000
CACHE_BYTES = int(CACHE_ON["verify_cache_mb"]) << 20
BY_TABLE = " table native"


def earning(shop: Workshop, kind: str) -> int:
    """The verifications after which a key has its table, by the trace."""
    command = (shop.program("evp"), 0, "reverify", *shop.ours(kind, trace="yes", **CACHE_ON))
    lines = [line for line in traced(run(*command).stderr) if line.startswith("verify")]
    if not lines[-1].endswith(BY_TABLE):
        raise BenchError(f"a key of {kind} earned no table")
    return sum(not line.endswith(BY_TABLE) for line in lines)


def senders(shop: Workshop) -> Table:
    columns = {"Key": "", "Uses that earn a table": "d"}
    columns |= {"Keys that earn one and vanish": ".2f", "Keys that never recur": ".3f"}
    table = Table("senders", "Time with the cache on, over time with it off", columns)
    program = shop.program("senders")
    for kind in KINDS[:1] if shop.quick else KINDS:
        uses, ratios = earning(shop, kind), []
        for count in (uses, 1):
            shop.progress(f"{kind}, {count} uses of each key")
            contenders = (*shop.ours(kind, **ROOMY), *shop.ours(kind))
            on, off = shop.timed(program, shop.seconds(SECONDS), count, *contenders)
            ratios.append(on["ns"] / off["ns"])
        table.add(kind, uses, *ratios)
        table.at_most(f"the cost of the worst keys of {kind}", ratios[0], WORST_MAX)
        table.at_most(f"the cost of strangers' keys of {kind}", ratios[1], STRANGERS_MAX)
    return table


def floods(shop: Workshop) -> Table:
    columns = {"Distinct keys": ",d", "Uses of each": "d", "Heap's growth, KiB": ",.0f"}
    columns |= {"The busy key's uses": ",d", "Of those, by its table": ",d"}
    table = Table("floods", "A flood of keys, with a busy key as one use in 1000", columns)
    contenders = [x for kind in (FLOODING, BUSY) for x in shop.ours(kind, trace="yes", **CACHE_ON)]
    for uses in (1, earning(shop, FLOODING)):
        keys = FLOOD_USES // (100 if shop.quick else 1) // uses
        shop.progress(f"{keys} keys")
        done = run(shop.program("senders"), keys, uses, *contenders, "flood")
        growth, lines = int(re.findall(r"\d+", done.stdout)[0]), traced(done.stderr)
        served = sum(line.endswith(BY_TABLE) for line in lines)
        table.add(keys, uses, growth / 1024, len(lines), served)
        table.at_least("the busy key's share of uses by its table", served / len(lines), 1)
        table.at_most("the heap's growth", growth, CACHE_BYTES if uses > 1 else 16 << 10)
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

    _, trace = token_times(*under(trace="once", **CACHE_ON), seconds=0)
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
