"""X25519 through EVP: RFC 7748, and stock's result for every awkward peer."""

import pytest
from harness import BACKENDS, RANKING, ROUNDS, needs_tables, since
from harness.inputs import generator
from harness.libcrypto import PUBLIC_KEY, Refused, c, outcome, output
from models.edwards import awkward_peers, le, x25519

ALICE = bytes.fromhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
BOB = bytes.fromhex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb")
SHARED = bytes.fromhex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742")
ITERATED = {
    1: "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
    1000: "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51",
    1000000: "7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424",
}

every_backend = pytest.mark.parametrize("backend", BACKENDS)


def exchange(library, private, peer):
    return library.key("X25519", priv=private).derive(library.key("X25519", PUBLIC_KEY, pub=peer))


@every_backend
def test_the_exchange_of_the_rfc(library, trace, backend):
    ours = library(backend=backend, accelerate="X25519")
    alice, bob = (ours.key("X25519", priv=private) for private in (ALICE, BOB))
    assert alice.get("pub").hex().startswith("8520f0098930a754748b7ddcb43ef75a")
    assert alice.derive(bob) == bob.derive(alice) == SHARED
    assert trace() == ["derive X25519 native"] * 2


@every_backend
def test_the_iterated_test_of_the_rfc(library, backend):
    """The long form of the tests takes all million steps on the best back end."""
    k = u = le(9)
    last = 1000000 if ROUNDS >= 100 and backend == BACKENDS[0] else 1000
    ours = library(backend=backend, accelerate="X25519", trace="no")
    kept = len(ours.owned)
    for step in range(1, last + 1):
        k, u = exchange(ours, k, u), k
        assert k.hex() == ITERATED.get(step, k.hex())
        ours.close(kept)


@every_backend
def test_awkward_peers_fare_as_on_stock(library, stock, trace, backend):
    ours, rng = library(backend=backend, accelerate="X25519"), generator("peers")
    cases = [(rng.randbytes(32), peer) for peer in awkward_peers(rng)]
    found, expected = (
        [outcome(lambda each=each, x=x: exchange(each, *x)) for x in cases]
        for each in (ours, stock)
    )
    assert found == expected and expected.count(Refused) == 14
    assert trace() == [f"derive X25519 {'forwarded' if x is Refused else 'native'}" for x in found]
    with pytest.raises(Refused, match="failed during derivation"):
        exchange(ours, ALICE, le(1))


@needs_tables
def test_a_new_key_is_stocks_from_the_same_random_bytes(ours, stock, trace):
    for each in (ours, stock):
        each.fix_randomness(b"\xff" * 32 + ALICE)
    for values in ({}, {"group": "x25519"}):
        key, judge = (each.generate("X25519", **values) for each in (ours, stock))
        assert key.export() == judge.export() and key.get("pub") == x25519(key.get("priv"))
    assert trace() == ["keygen X25519 native"] * 2
    with pytest.raises(Refused, match="random generator failed"):
        ours.generate("X25519")
    with pytest.raises(Refused):
        ours.generate("X25519", group="P-256")


@pytest.mark.parametrize("accelerate", ["all", "X25519"])
def test_sizes_and_missing_halves_fare_as_on_stock(library, stock, accelerate):
    def results(each):
        key, peer = each.key("X25519", priv=ALICE), each.key("X25519", PUBLIC_KEY, pub=le(9))
        calls = [lambda size=size: key.derive(peer, size) for size in (None, 1, 31, 32, 99)]
        calls += [lambda: peer.derive(key), lambda: key.context("derive").derive()]
        calls += [lambda: key.exchange(peer).copy().derive()]
        calls += [lambda: key.derive(each.generate("X448")), lambda: key.derive(peer, pad=1)]
        calls += [lambda: key.exchange(each.parameters("X25519"), validate=False).derive()]
        calls += [lambda: key.context("derive").get("anything", 1)]
        return [outcome(call) for call in calls]

    assert results(library(accelerate=accelerate)) == results(stock)


@every_backend
def test_the_exchange_is_forwarded_where_stock_is_faster(library, trace, backend):
    assert exchange(library(backend=backend), ALICE, x25519(BOB)) == SHARED
    plain = backend == "portable" or "AVX2" not in RANKING.features
    assert trace() == [f"derive X25519 {'forwarded' if plain else 'native'}"]


@since(3, 2)
def test_dhkem_gives_stocks_bytes(ours, stock, trace):
    def results(each):
        key = each.generate("X25519", dhkem_ikm=ALICE)
        sent, secret = key.encapsulate(operation="DHKEM", ikme=BOB)
        assert key.decapsulate(sent, operation="DHKEM") == secret
        return key.export(), sent, secret

    assert results(ours) == results(stock)
    assert trace() == [f"{x} X25519 forwarded" for x in ("keygen", "encapsulate", "decapsulate")]


@since(3, 2)
@pytest.mark.parametrize("we_receive", [True, False])
def test_hpke_agrees_with_stock(ours, stock, we_receive):
    receiver, sender = (ours, stock) if we_receive else (stock, ours)
    suite = 0x20 | 1 << 16 | 1 << 32  # X25519, HKDF-SHA256 and AES-128-GCM, passed by value
    near, far = (
        each.own(c.OSSL_HPKE_CTX_free, c.OSSL_HPKE_CTX_new(0, suite, role, each.ctx, None))
        for role, each in enumerate((sender, receiver))
    )
    key = receiver.key("X25519", priv=ALICE)
    sent = output(lambda out, n: c.OSSL_HPKE_encap(near, out, n, x25519(ALICE), 32, None, 0), 32)
    sealed = output(lambda out, n: c.OSSL_HPKE_seal(near, out, n, None, 0, b"message", 7), 64)
    assert c.OSSL_HPKE_decap(far, sent, len(sent), key, None, 0) == 1
    opened = output(lambda out, n: c.OSSL_HPKE_open(far, out, n, None, 0, sealed, len(sealed)), 64)
    assert opened == b"message"


@since(3, 5)
@needs_tables
def test_the_default_providers_hybrid_runs_on_our_x25519(library, stock, trace):
    ours = library(accelerate="X25519")
    for receiver, sender in [(ours, stock), (stock, ours)]:
        key = receiver.generate("X25519MLKEM768")
        share = sender.key("X25519MLKEM768", PUBLIC_KEY, pub=key.get("encoded-pub-key"))
        sent, secret = share.encapsulate()
        assert key.decapsulate(sent) == secret
        assert trace() == ["keygen X25519 native", "derive X25519 native"]
