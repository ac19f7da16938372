"""The hybrid groups, taken apart with the model of ML-KEM and, from 3.5, with stock's."""

import hashlib
from ctypes import byref, c_size_t, create_string_buffer

import pytest
from harness import BACKENDS, BUILD, HYBRIDS, OWN_HYBRID, STANDARD_HYBRID, since, vectors
from harness.inputs import generator
from harness.libcrypto import INTEGER, PUBLIC_KEY, Refused, c, check
from models import mlkem
from models.edwards import le, x25519
from models.mlkem import CIPHERTEXT_LEN, PUBLIC_LEN, VECTOR_LEN

BAD_POINTS = [bytes.fromhex(x) for x in vectors("GLS254")["refused_public_keys"].values()]
KNOWN = vectors("GLS254")["exchanges"][0]

# A private key, its public key, a peer's public key and their secret.
CURVE = {
    OWN_HYBRID: [bytes.fromhex(KNOWN[name]) for name in ("private", "public", "peer", "shared")],
    STANDARD_HYBRID: [le(77), x25519(le(77), le(9)), le(10), x25519(le(77), le(10))],
}
D, Z, MESSAGE = (bytes([byte]) * 32 for byte in (1, 2, 3))
EK, DK = mlkem.generate(D, Z)

each_hybrid = pytest.mark.parametrize("name", HYBRIDS)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@each_hybrid
@pytest.mark.parametrize("backend", BACKENDS)
def test_both_ends_from_known_randomness(library, trace, name, backend):
    ours, (private, public, peer, shared) = library(backend=backend), CURVE[name]
    ciphertext, secret = mlkem.encapsulate(EK, MESSAGE)
    ours.fix_randomness(D + Z + private + MESSAGE + private)

    client = ours.generate(name)
    assert client.get("encoded-pub-key") == EK + public
    assert client.copy().decapsulate(ciphertext + peer) == secret + shared
    server = ours.parameters(name).set(encoded_pub_key=EK + peer)
    assert server.encapsulate() == (ciphertext + public, secret + shared)
    assert trace() == [f"{verb} {name} native" for verb in ("keygen", "decapsulate", "encapsulate")]

    spoilt = flipped(ciphertext, 500)
    assert client.decapsulate(spoilt + peer) == hashlib.shake_256(Z + spoilt).digest(32) + shared
    for without_randomness in (server.encapsulate, lambda: ours.generate(name)):
        with pytest.raises(Refused, match="random"):
            without_randomness()


@since(3, 5)
def test_with_stock_in_both_directions(library, stock):
    ours, rng = library(own_keys="no"), generator("hybrid")
    for client, server in [(ours, stock), (stock, ours)] * 20:
        key = client.generate(STANDARD_HYBRID)
        share = server.parameters(STANDARD_HYBRID).set(encoded_pub_key=key.get("encoded-pub-key"))
        assert {key.provider, share.provider} == {"fastec", "default"}
        ciphertext, secret = share.encapsulate()
        moved = server.key(STANDARD_HYBRID, **key.export())
        assert key.decapsulate(ciphertext) == moved.decapsulate(ciphertext) == secret
        spoilt = flipped(ciphertext, rng.randrange(len(ciphertext)))
        assert key.decapsulate(spoilt) == moved.decapsulate(spoilt) != secret


@since(3, 5)
def test_plain_ml_kem_stays_the_default_providers(ours):
    key = ours.key("ML-KEM-768", seed=D + Z)
    assert key.provider == "default" and key.export()["priv"] == DK


@each_hybrid
def test_a_bad_half_fails_the_whole(ours, name):
    client = ours.generate(name)
    share, (reply, _) = client.get("encoded-pub-key"), client.encapsulate()
    with pytest.raises(Refused, match="ML-KEM-768 part is refused"):
        ours.parameters(name).set(encoded_pub_key=b"\xff\xff" + share[2:])
    for point in BAD_POINTS if name == OWN_HYBRID else [le(0), le(1), b"short"]:
        with pytest.raises(Refused, match=name):
            ours.parameters(name).set(encoded_pub_key=share[:PUBLIC_LEN] + point).encapsulate()
        with pytest.raises(Refused, match=name):
            client.decapsulate(reply[:CIPHERTEXT_LEN] + point)
    with pytest.raises(Refused, match="lacks a needed half"):
        ours.parameters(name).set(encoded_pub_key=share).decapsulate(reply)


@each_hybrid
def test_a_key_is_its_public_half(ours, name):
    key = ours.generate(name)
    share = key.get("encoded-pub-key")
    assert key.equals(ours.key(name, PUBLIC_KEY, pub=share)) and not key.equals(ours.generate(name))
    assert key.get("security-bits", INTEGER) == (128 if name == OWN_HYBRID else 192)
    with pytest.raises(Refused, match="cannot change"):
        key.set(encoded_pub_key=share)


@each_hybrid
def test_decapsulating_in_place(ours, name):
    key = ours.generate(name)
    ciphertext, secret = key.encapsulate()
    buffer, context = create_string_buffer(ciphertext), key.context("decapsulate")
    check(c.EVP_PKEY_decapsulate(context, buffer, byref(c_size_t(64)), buffer, len(ciphertext)))
    assert buffer.raw[:64] == secret


@each_hybrid
def test_a_null_key_of_the_right_length(ours, name):
    with pytest.raises(Refused, match="NULL"):
        check(c.EVP_PKEY_set1_encoded_public_key(ours.parameters(name), None, 1216))
    with pytest.raises(Refused, match="NULL"):
        check(c.EVP_PKEY_new_raw_public_key_ex(ours.ctx, name, None, None, 1216))


def test_our_own_groups_checks_need_the_half_that_they_check(ours):
    key = ours.generate(OWN_HYBRID)
    public = ours.key(OWN_HYBRID, PUBLIC_KEY, pub=key.get("encoded-pub-key"))
    assert key.passes() and public.passes("public_check") and not public.passes("private_check")
    assert not ours.parameters(OWN_HYBRID).passes("public_check")


def test_a_private_key_is_validated(ours):
    private, public, *_ = CURVE[STANDARD_HYBRID]
    key = ours.key(STANDARD_HYBRID, priv=DK + private)
    assert key.export() == {"pub": EK + public, "priv": DK + private}
    faults = {
        "not below q": b"\xff\xff" + DK[2:],
        "hash": flipped(DK, len(DK) - 40),
        "not that of its private key": mlkem.generate(Z, D)[1][:VECTOR_LEN] + DK[VECTOR_LEN:],
        "wrong length": DK[1:],
    }
    for cause, dk in faults.items():
        with pytest.raises(Refused, match=cause):
            ours.key(STANDARD_HYBRID, priv=dk + private)


def test_our_own_groups_private_half_cannot_enter_or_leave(ours):
    key = ours.generate(OWN_HYBRID)
    assert key.get("priv") is None
    for call in (
        key.export,
        lambda: key.der(private=True),
        lambda: ours.key(OWN_HYBRID, priv=DK + CURVE[OWN_HYBRID][0]),
        lambda: key.encapsulate(ikme=bytes(32)),
    ):
        with pytest.raises(Refused):
            call()


def test_a_query_for_the_parts_is_met_or_refused(ours):
    assert ours.generate(STANDARD_HYBRID, properties="provider=default").provider == "fastec"
    ours.load(str(BUILD / "test/lib/support/mock_fips.so"))
    with pytest.raises(Refused, match="leave that name out of `accelerate`"):
        ours.generate(STANDARD_HYBRID, properties="provider=fips")


@pytest.mark.parametrize(
    "options, offered",
    [
        ({"own_keys": "no"}, {STANDARD_HYBRID}),
        ({"accelerate": "X25519"}, {OWN_HYBRID}),
        ({"accelerate": "x25519mlkem768"}, set(HYBRIDS)),
    ],
)
def test_the_options_choose_what_is_offered(library, options, offered):
    ours = library(**options)
    for name in HYBRIDS:
        method = c.EVP_KEM_fetch(ours.ctx, name, "provider=fastec")
        c.EVP_KEM_free(method)
        c.ERR_clear_error()
        assert bool(method) == (name in offered)
