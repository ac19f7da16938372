"""Public keys that verify often get tables, and no verdict changes."""

import os
import random
from contextlib import closing

import pytest
from harness import AT_ONCE, BACKENDS, CURVES, RANKING, SCHNORR, der, needs_tables
from harness.libcrypto import PUBLIC_KEY, Library, Refused, outcome
from models.dsa import domain
from models.edwards import awkward_signatures, ed25519_verifies
from models.weierstrass import stock_curve

pytestmark = needs_tables

KINDS = [*CURVES, "ED25519", SCHNORR, "DSA"]
# The valid signatures that never build a table. docs/configuration.md gives five times these, the
# average. A key waits for LONGEST times as many once in 10^10 tries.
MINIMUM = dict.fromkeys(CURVES, 12 if "IFMA" in RANKING.features else 8)
MINIMUM |= {"secp256k1": 12, "ED25519": 20, SCHNORR: 24, "DSA": 32}
LONGEST = 100
GROUP, MESSAGE = domain(1024, 160), b"token"


class Issuer:
    """A key of one kind, which signs in stock OpenSSL if that knows the kind."""

    def __init__(self, kind, ours, stock):
        self.kind, self.digest = kind, None if kind in ("ED25519", SCHNORR) else "SHA256"
        if kind == "DSA":
            key = stock.key("DSA", **GROUP.key(int.from_bytes(os.urandom(19), "big")))
        elif kind in CURVES:
            key = stock.generate("EC", group=kind)
        else:
            key = (ours if kind == SCHNORR else stock).generate(kind)
        self.public, self.signature = key.der(), key.sign_message(MESSAGE, self.digest)

    def verify(self, library, message=MESSAGE):
        """Parses the key anew, as a program does a certificate."""
        held = len(library.owned)
        verdict = library.decode(self.public).verify_message(self.signature, message, self.digest)
        library.close(held)
        return verdict


@pytest.fixture
def library(library):
    """The cache is on in this file, unless a test says otherwise."""
    return lambda **options: library(**{"verify_cache_mb": 8, **options})


@pytest.fixture
def served(trace):
    """Whether a table served each verification since the last call."""
    return lambda: [x.endswith(" table native") for x in trace() if x.startswith("verify")]


@pytest.mark.parametrize("kind", KINDS)
def test_a_key_gets_a_table_by_valid_signatures(ours, stock, trace, kind):
    issuer, other = (Issuer(kind, ours, stock) for _ in range(2))
    trace()
    name = f"ECDSA {kind}" if kind in CURVES else kind
    plain = f"verify {name} {'forwarded' if kind == 'DSA' else 'native'}"
    waited = 0
    while assert_verdicts(issuer, ours, trace, plain, f"verify {name} table native"):
        waited += 1
        assert waited <= LONGEST * MINIMUM[kind]
    assert waited > MINIMUM[kind]
    assert other.verify(ours) and trace() == [plain]


def test_keys_wait_for_different_counts(ours, stock, served):
    def waited(issuer):
        return next(
            n
            for n in range(LONGEST * MINIMUM["ED25519"])
            if issuer.verify(ours) and served() == [True]
        )

    assert len({waited(Issuer("ED25519", None, stock)) for _ in range(12)}) > 3


def assert_verdicts(issuer, ours, trace, plain, by_table):
    """Returns whether the key still had no table."""
    assert not issuer.verify(ours, b"forged") and issuer.verify(ours)
    lines = trace()
    assert lines in ([plain] * 2, [by_table] * 2)
    return lines[0] == plain


@pytest.mark.parametrize("kind", ["prime256v1", "ED25519", "DSA"])
def test_tables_can_be_turned_off(library, stock, served, kind):
    ours, issuer = library(module=AT_ONCE, verify_cache_mb=0), Issuer(kind, None, stock)
    assert all(issuer.verify(ours) for _ in range(3))
    assert served() == [False] * 3


@pytest.mark.parametrize("kind", ["prime256v1", "ED25519", SCHNORR, "DSA"])
def test_no_key_gets_a_table_by_default(config, stock, served, kind):
    with closing(Library(config(module=AT_ONCE))) as ours:
        issuer = Issuer(kind, ours, stock)
        assert all(issuer.verify(ours) for _ in range(3))
    assert served() == [False] * 3


def test_a_table_makes_native_what_was_forwarded(library, stock, trace):
    ours = library(module=AT_ONCE, backend="portable", dsa_cache_mb=0)
    issuer = Issuer("prime256v1", None, stock)
    assert all(issuer.verify(ours) for _ in range(2))
    routes = ["forwarded", "table native"]
    assert trace() == [f"verify ECDSA prime256v1 {route}" for route in routes]


@pytest.mark.parametrize("backend", BACKENDS)
def test_tables_are_evicted_and_built_again(library, stock, served, backend):
    ours = library(module=AT_ONCE, backend=backend, verify_cache_mb=1)
    issuers = [Issuer(kind, ours, stock) for kind in KINDS]
    for _ in range(2):
        for issuer in issuers:
            assert [issuer.verify(ours, m) for m in (MESSAGE, MESSAGE, b"")] == [True, True, False]
            assert served() == [False, True, True]


@pytest.mark.parametrize("name", CURVES)
def test_products_that_meet_or_cancel_and_an_x_above_the_order(library, stock, served, name):
    ours, curve, draw = library(module=AT_ONCE), stock_curve(stock, name), random.Random(name)
    n, verdicts = curve.n, []

    def judge(point, u, v, r):
        s = r * pow(v, -1, n) % n
        signature, digest = der.sequence(*map(der.integer, (r, s))), curve.candidate(u * s % n)
        key, twin = (x.key("EC", PUBLIC_KEY, group=name, pub=curve.encode(point)) for x in sides)
        verdicts.append(twin.verify(signature, digest))
        assert [key.verify(signature, digest) for _ in range(2)] == verdicts[-1:] * 2
        assert served()[-1]

    sides = ours, stock
    for d in (1, -1, 2, -3):
        for v in (1, draw.randrange(1, n)):
            r = curve.mul(2 * v * d)[0] % n
            judge(curve.mul(d), v * d, v, r)
            judge(curve.mul(d), -v * d, v, r)
    high = next(filter(None, map(curve.lift, range(n + 1, curve.p))))
    judge(high, 0, 1, high[0] - n)
    assert verdicts == [True, False] * 8 + [True]


def test_ed25519_keys_of_small_and_mixed_order(library, stock, served):
    ours, by_table = library(module=AT_ONCE), set()
    for public, message, signature in awkward_signatures(random.Random(1)):
        key, twin = (side.key("ED25519", PUBLIC_KEY, pub=public) for side in (ours, stock))
        verdict = twin.verify_message(signature, message)
        assert [key.verify_message(signature, message) for _ in range(2)] == [verdict] * 2
        if served()[-1]:
            by_table.add(verdict)
        else:
            assert not ed25519_verifies(public, message, signature)
    assert by_table == {True, False}


def test_keys_that_differ_in_one_bit_share_no_table(library, stock, served):
    ours, signer = library(module=AT_ONCE), stock.generate("ED25519")
    number, signature = int.from_bytes(signer.get("pub"), "big"), signer.sign_message(MESSAGE)
    for flip in [0, *(1 << bit for bit in range(256))]:
        key = ours.key("ED25519", PUBLIC_KEY, pub=(number ^ flip).to_bytes(32, "big"))
        assert key.verify_message(signature, MESSAGE) == (flip == 0)
        assert served() == [False]


def test_the_same_bytes_on_two_curves_share_no_table(library, served):
    ours, tabled = library(module=AT_ONCE), False
    while not tabled:
        signer = ours.generate(SCHNORR)
        double = ours.key("ED25519", PUBLIC_KEY, pub=signer.get("pub"))
        assert not any(double.verify_message(bytes(64), MESSAGE) for _ in range(2))
        tabled = served()[-1]
    signature = signer.sign_message(MESSAGE)
    assert all(signer.verify_message(signature, MESSAGE) for _ in range(2))
    assert served() == [False, True]


def test_dsa_keys_that_differ_in_one_number_or_are_odd(library, stock, served):
    """Only a generator of the subgroup gets a table, and only with a q that stock takes."""
    ours, (p, _, g), digest = library(module=AT_ONCE), GROUP, bytes(range(20))
    y, odd = pow(g, 5, p), domain(1024, 192)
    keys = [(GROUP, y, True), (GROUP, y * g % p, True), (GROUP._replace(g=g * g % p), y, True)]
    keys += [(GROUP, value, False) for value in (1, 2, p - 1, p - y, p + y)]
    keys += [(odd, pow(odd.g, 5, odd.p), False)]
    verdicts = []
    for group, public, has_table in keys:
        values = {**group._asdict(), "pub": public}
        key, twin = (
            outcome(lambda x=x, v=values: x.key("DSA", PUBLIC_KEY, **v)) for x in (ours, stock)
        )
        assert (key is Refused) == (twin is Refused)
        if key is not Refused:
            pair = (odd if group is odd else GROUP).sign(5, digest, 77)
            signature = der.sequence(*map(der.integer, pair))
            verdicts.append(twin.verify(signature, digest))
            assert [key.verify(signature, digest) for _ in range(2)] == verdicts[-1:] * 2
            assert served() == [False, has_table]
    assert verdicts[:3] == [True, False, False]


def test_a_child_inherits_the_tables(library, stock, served):
    ours, issuer = library(module=AT_ONCE), Issuer("secp384r1", None, stock)
    assert issuer.verify(ours)
    if (child := os.fork()) == 0:
        os._exit(0 if issuer.verify(ours) and not issuer.verify(ours, b"forged") else 1)
    assert os.waitpid(child, 0)[1] == 0 and served() == [False, True, True]
