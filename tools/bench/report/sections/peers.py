import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..results import Result, Skipped, Table
from ..workshop import ROOT, Word, Workshop, run

SECONDS = 1.5
CRATES = ROOT / "tools" / "bench" / "product" / "libraries" / "crates"
SECP256K1 = "libsecp256k1"
SHORT_NAMES = {"P-256": "prime256v1", "P-384": "secp384r1", "P-521": "secp521r1"}


class Row(NamedTuple):
    operation: str
    ours: str
    library: str
    theirs: str
    variants: tuple[str, ...] = ()  # of which the fastest counts
    backend: str = ""  # ours, if not the best


CURVE25519 = (
    Row("keygen", "X25519", "lib25519", "X25519"),
    *(
        Row(operation, name, library, name)
        for operation, name in (("exchange", "X25519"), ("sign", "Ed25519"), ("verify", "Ed25519"))
        for library in ("lib25519", "aws-lc-rs")
    ),
)
# The least speed-up over the peer. Elsewhere it is 1.
TARGETS = {("verify", "GLS254", "crrl"): 1.1, ("verify", "secp256k1", SECP256K1): 1.2}
ROWS = (
    *CURVE25519,
    *(row._replace(backend="avx2") for row in CURVE25519 if row.library == "lib25519"),
    Row("derive", "GLS254", "crrl", "GLS254", ("1dt_3", "1dt_4", "1dt_5", "2dt_2", "2dt_3")),
    *(Row(each, "GLS254", "crrl", "GLS254") for each in ("exchange", "keygen", "sign", "verify")),
    Row("exchange", "GLS254", "aws-lc-rs", "X25519"),
    *(Row(each, "GLS254", "aws-lc-rs", "Ed25519") for each in ("sign", "verify")),
    *(
        Row(each, curve, "aws-lc-rs", curve)
        for each in ("exchange", "sign", "verify")
        for curve in SHORT_NAMES
    ),
    *(Row(each, "secp256k1", SECP256K1, "secp256k1") for each in ("sign", "verify")),
)


def build_crates(shop: Workshop) -> Path:
    shop.progress("building the crates, which takes minutes the first time")
    places: list[Word] = ["--manifest-path", CRATES / "Cargo.toml"]
    places += ["--target-dir", shop.folder / "cargo"]
    native = {"RUSTFLAGS": "-C target-cpu=native"}
    run("nice", "cargo", "build", "--release", "--locked", *places, env=native)
    return shop.folder / "cargo" / "release" / "libfastec_bench_crates.a"


def gather(shop: Workshop) -> dict[str, str]:
    """Sets the build up with the libraries that can be had here, and returns their versions."""
    versions: dict[str, str] = {}
    crates: Word = ""
    prefix: Word = ""
    lib25519: Word = ""
    if shutil.which("cargo"):
        crates = build_crates(shop)
        lock = (CRATES / "Cargo.lock").read_text()
        versions.update(re.findall(r'name = "(.*)"\nversion = "(.*)"', lock))
    if shutil.which("apt-get"):
        prefix = shop.unpack(f"{SECP256K1}-dev")
        description = next(prefix.glob(f"lib/*/pkgconfig/{SECP256K1}.pc")).read_text()
        versions[SECP256K1] = re.findall(r"Version: (.*)", description)[0]
        lib25519 = shop.debian13()
        header = (lib25519 / "include" / "lib25519.h").read_text()
        versions["lib25519"] = re.findall(r'lib25519_version "(.*)"', header)[0]
    shop.configure(
        FASTEC_BENCH_CRATES=crates, FASTEC_BENCH_SECP256K1=prefix, FASTEC_BENCH_LIB25519=lib25519
    )
    return versions


def measure(shop: Workshop) -> Iterator[Result]:
    """the core against lib25519, AWS-LC, crrl and libsecp256k1"""
    versions = gather(shop)
    columns = {"Operation": "", "fastec": "", "µs": ".1f", "Peer": "", "Peer, µs": ".1f"}
    table = Table("peers", "Against other libraries", {**columns, "Speed-up": ".2f"})
    backends = {"", *shop.ranking().lesser("edwards")}
    for row in ROWS:
        if row.library not in versions or row.backend not in backends:
            continue
        entrants = ["fastec", f"{SHORT_NAMES.get(row.ours, row.ours)}/{row.backend}".rstrip("/")]
        for algorithm in row.variants or [SHORT_NAMES.get(row.theirs, row.theirs)]:
            entrants += [row.library, algorithm]
        seconds = shop.seconds(SECONDS) * len(entrants) / 4
        program = shop.program("libraries")

        shop.progress(f"{row.operation} {row.ours} against {row.library}")
        timed = shop.timed(program, seconds, row.operation, *entrants)
        ours, *others = (record["ns"] / 1e3 for record in timed)
        peer = f"{row.theirs} in {row.library} {versions[row.library]}"
        name = f"{row.ours}, `backend = {row.backend}`" if row.backend else row.ours
        table.add(row.operation, name, ours, peer, min(others), min(others) / ours)
        what = f"speed-up of {row.operation} {name} over {row.library}"
        table.at_least(what, min(others) / ours, TARGETS.get(row[:3], 1))
    yield table
    if "crrl" not in versions:
        yield Skipped("crates", "crrl and AWS-LC", "cargo is not on the PATH")
