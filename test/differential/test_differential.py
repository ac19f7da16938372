"""In any host, any sequence of calls gives stock's results, but for the differences that we mean.

Both sides play the same seeded sequences, one under a config with fastec and one without. They must
agree on every return value, on the bytes, and on the first error's library and reason.
"""

import functools
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from differences import DIFFERENCES
from harness import (
    AT_ONCE,
    BUILD,
    COMMAND,
    CURVES,
    ECX,
    KDF,
    MODULE,
    ROOT,
    ROUNDS,
    SEED,
    STANDARD_HYBRID,
    config_text,
    release,
    version,
)
from harness.libcrypto import LIBCRYPTO, Library
from host import HOSTS
from people import two_people
from sequences import TOUR

FOR_TLS = [KDF, *[STANDARD_HYBRID] * (release() >= (3, 5))]
# One curve that fastec forwards, and one with a cofactor.
KINDS = ["prime256v1", "secp224r1", "sect233k1", "DSA", *ECX, *FOR_TLS]
STOCK = "openssl_conf = a\n[a]\nproviders = b\n[b]\ndefault = c\n[c]\nactivate = 1\n"

# Without a preference, OpenSSL 4 may choose either of two providers.
PREFER_DEFAULT = "[a]\nalg_section = d\n[d]\ndefault_properties = ?provider=default\n"

# libcrypto requires a key manager's export_types, and never calls it.
# Early releases never call a signature's functions for its digest's parameters either.
NEVER_CALLED = {(10, 43), *((12, n) for n in range(22, 26) if version() < (3, 0, 8))}


class Step(NamedTuple):
    name: str
    record: list
    costs: list
    facts: set
    reached: set


class Mismatch(NamedTuple):
    """The first call of a step on which the sides disagree. Each call is a name, a result and an
    error. `facts` is what the sequence has done so far."""

    host: str
    kind: str
    facts: set
    stock: tuple
    ours: tuple


@functools.cache
def people(kind):
    return two_people(Library(), kind, SEED)


def our_config(host):
    if host.token:
        command = [COMMAND, "config", "--drop-in", "--base", "none", "--module", MODULE]
        return subprocess.check_output(command, text=True)
    tables = {"module": AT_ONCE, "verify_cache_mb": 8} if host.allocator else {}
    return config_text(host.order, trace="once", own_keys="no", **tables)


def play(name, config, watched, work):
    allocator = [BUILD / "test/differential/allocator.so"] * HOSTS[name].allocator
    first = config.with_name("stock.cnf") if HOSTS[name].private_context else config
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("player.py"), LIBCRYPTO, first, *allocator],
        input=pickle.dumps((name, config, watched, work)),
        capture_output=True,
        start_new_session=True,  # no prompt for a pass phrase may find a terminal
        env={**os.environ, "OPENSSL_CONF": os.devnull, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    log = done.stderr.decode(errors="replace")
    assert done.returncode == 0 and "Traceback" not in log, log[-4000:]
    return (*pickle.loads(done.stdout), log)


def mismatches(host, kind, theirs, ours):
    """Yields each with its step's number. A sequence on which stock crashes ends there."""
    for number, (stock, step) in enumerate(zip(theirs, [*ours, None])):
        stock = Step(*stock)
        if step is None:
            yield (
                number,
                Mismatch(host, kind, stock.facts, (stock.name, "", None), ("crash", "", None)),
            )
            return
        step = Step(*step)
        calls = zip([*stock.record, None], [*step.record, None])
        unlike = next((pair for pair in calls if pair[0] != pair[1]), None)
        if unlike is None and any(map(int.__gt__, step.costs, stock.costs)):
            unlike = [(f"costs of {step.name}", each.costs, None) for each in (stock, step)]
        if unlike is not None:
            yield number, Mismatch(host, kind, stock.facts | step.facts, *unlike)


class Comparison:
    def __init__(self, folder, host, work, watched=False, config=None):
        (folder / "stock.cnf").write_text(STOCK + PREFER_DEFAULT * HOSTS[host].token)
        (folder / "ours.cnf").write_text(config or our_config(HOSTS[host]))
        work = [(kind, people(kind), seeds) for kind, seeds in work.items()]
        theirs, _, _ = play(host, folder / "stock.cnf", False, work)
        ours, self.unreached, self.log = play(host, folder / "ours.cnf", watched, work)
        self.faults, self.compared = [], 0
        for (kind, seed), (steps, _) in ours.items():
            end = self._judge(seed, mismatches(host, kind, theirs[kind, seed][0], steps))
            for step in steps[: len(theirs[kind, seed][0])][:end]:
                self.compared += 1
                self.unreached -= Step(*step).reached or set()

    def _judge(self, seed, found):
        """Returns the step at which the two sides parted ways, if they did."""
        for number, mismatch in found:
            meant = next((name for name, x in DIFFERENCES.items() if x.covers(mismatch)), None)
            if meant is None:
                self.faults.append(
                    f"{mismatch.kind}, seed {seed!r}, step {number}:\n"
                    f"  stock  {mismatch.stock}\n  fastec {mismatch.ours}"[:1500]
                )
                return number
            if DIFFERENCES[meant].lasts(mismatch):
                return number
        return None

    def check(self):
        if self.faults:
            pytest.fail("\n".join([f"{len(self.faults)} faults", *self.faults]))


def seeds(label, count):
    """Each release gets sequences of its own."""
    return [f"{SEED} {version()} {label} {number}" for number in range(count * min(ROUNDS, 10))]


@pytest.mark.parametrize("host", [name for name in HOSTS if name != "plain"])
def test_a_host(tmp_path, host):
    if HOSTS[host].default == "engine" and release() >= (4, 0):
        pytest.skip("OpenSSL 4 has no engines")
    comparison = Comparison(tmp_path, host, {kind: seeds(host, 5) for kind in KINDS})
    comparison.check()
    assert comparison.compared > 700
    assert HOSTS[host].token or " native" in comparison.log


def test_every_dispatch_function(tmp_path):
    work = {kind: [TOUR, *seeds("plain", 25)] for kind in ["prime256v1", "DSA", *ECX]}
    work |= {kind: seeds("plain", 25) for kind in FOR_TLS}
    comparison = Comparison(tmp_path, "plain", work, watched=True)
    comparison.check()
    unreached = sorted(x for x in comparison.unreached if (x[0], x[3]) not in NEVER_CALLED)
    assert not unreached, f"no sequence reached {unreached}"


def test_every_curve(tmp_path):
    comparison = Comparison(tmp_path, "plain", {kind: seeds("curves", 3) for kind in CURVES})
    comparison.check()
    assert all(f" {curve} native" in comparison.log for curve in CURVES)


def test_a_fault_is_found(tmp_path):
    """This clause takes a program's keys from the token that it asks for."""
    config = config_text().replace("?provider=fastec", "?provider=fastec,?fastec.preferred=yes")
    assert Comparison(tmp_path, "token", {"prime256v1": seeds("token", 10)}, config=config).faults


def test_the_manual_lists_the_same_differences():
    page = (ROOT / "docs" / "configuration.md").read_text()
    section = page.split("Differences from the default provider\n")[1].split("\n#")[0]
    assert re.findall(r"^- \*\*(.*?)\.\*\*", section, re.MULTILINE) == list(DIFFERENCES)
