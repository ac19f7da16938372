from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Optional

from servers import traced

from ..results import Result, Skipped, Table
from ..workshop import CACHE_ON, SYSTEM, BenchError, Library, Word, Workshop, run

ROUNDS = 400
HYBRID = "X25519MLKEM768"


class Row(NamedTuple):
    end: str
    key: str
    group: str
    native: set[str]  # what fastec must do itself
    target: Optional[float] = None  # the least speed-up
    cached: bool = False

    @property
    def newer(self) -> bool:
        """Whether its target is over OpenSSL 3.5, and not 3.0."""
        return self.group == HYBRID or self.end == "mutual"


ROWS = (
    Row("server", "P-256", "X25519", {"keygen", "sign"}, 1.3),
    Row("server", "ED25519", "X25519", {"keygen", "sign"}, 1.38),
    Row("server", "RSA2048", "X25519", {"keygen"}),
    Row("server", "P-384", "X25519", {"keygen", "sign"}),
    Row("server", "P-256", HYBRID, {"keygen", "sign"}, 1.2),
    Row("client", "RSA2048", "X25519", {"keygen"}, 1.0),
    Row("client", "P-256", "X25519", {"keygen", "verify"}),
    Row("client", "P-256", "X25519", {"keygen", "verify"}, 1.28, cached=True),
    Row("client", "ED25519", "X25519", {"keygen", "verify"}),
    Row("mutual", "P-256", "X25519", {"keygen", "sign", "verify"}),
    Row("mutual", "P-256", "X25519", {"keygen", "sign", "verify"}, 1.55, cached=True),
)


def credentials(shop: Workshop, kind: str) -> tuple[Path, Path, Path]:
    """A server's key, its certificate with an intermediate's, and the root."""
    issuer: list[Word] = []
    certificates = []
    for role in ("root", "intermediate", "leaf"):
        key = shop.key(kind, role)
        request = ("req", "-x509", "-days", "36500", "-subj", f"/CN={role}", "-key", key)
        extension = ("-addext", f"basicConstraints=CA:{'FALSE' if role == 'leaf' else 'TRUE'}")
        certificates.append(
            shop.made_by_openssl(f"{kind}{role}.crt", *request, *extension, *issuer)
        )
        issuer = ["-CA", certificates[-1], "-CAkey", key]
    root, intermediate, leaf = certificates
    chain = shop.file(f"{kind}.chain")
    chain.write_text(leaf.read_text() + intermediate.read_text())
    return key, chain, root


def add_row(table: Table, shop: Workshop, row: Row, library: Library) -> None:
    program = shop.program("libssl_handshakes")
    site = (row.end, row.group, *credentials(shop, row.key))
    shop.progress(f"{row.end} with {row.key} and {row.group}")
    configs = (shop.config(own_keys="no", trace="once"), shop.stock_config())
    trace = traced(run(*library.launcher, program, 1, *site, *configs, env=library.env).stderr)
    if not row.native <= {line.split()[0] for line in trace if line.endswith(" native")}:
        raise BenchError(f"fastec did not do the {row.end}'s work for {row.key}: {trace}")

    def race(**options: str) -> tuple[float, float, str]:
        options |= CACHE_ON if row.cached else {}
        configs = (shop.config(own_keys="no", **options), shop.stock_config())
        ours, stock = shop.timed(program, shop.repeats(ROUNDS), *site, *configs, library=library)
        return ours["ns"] / 1e3, stock["ns"] / 1e3, stock["openssl"].rpartition(".")[0]

    ours, stock, version = race()
    speed_ups = [stock / ours]
    for backend in shop.without_ifma():
        limited, its_stock, _ = race(backend=backend)
        speed_ups.append(its_stock / limited)
    target = row.target if version == ("3.5" if row.newer else "3.0") else None
    end = f"{row.end}, cache on" if row.cached else row.end
    table.add(end, row.key, row.group, version, ours, stock, *speed_ups)
    table.at_least(f"speed-up of a {row.end} with {row.key} and {row.group}", stock / ours, target)


def measure(shop: Workshop) -> Iterator[Result]:
    """a TLS 1.3 handshake in memory, at either end, with and without fastec"""
    columns = {"End": "", "Certificates": "", "Group": "", "OpenSSL": "", "µs": ".0f"}
    columns |= {"Stock, µs": ".0f", "Speed-up": ".2f"}
    columns |= {f"With `{backend}`": ".2f" for backend in shop.without_ifma()}
    table = Table("libssl", "libssl: CPU time for a full TLS 1.3 handshake", columns)
    newer = shop.newer_stock()
    for row in ROWS:
        if newer is not None and row.end != "client":
            add_row(table, shop, row, newer)
        if row.group != HYBRID:
            add_row(table, shop, row, SYSTEM)
        elif newer is None and (library := shop.library_since(3, 5)) is not None:
            add_row(table, shop, row, library)
        elif newer is None:
            yield Skipped("libssl-hybrid", HYBRID, "it needs OpenSSL 3.5; see --hybrid-openssl")
    yield table
