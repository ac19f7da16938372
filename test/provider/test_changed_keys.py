"""A key that is changed after use gives the new result or an error, and never the old result."""

import hashlib
from ctypes import byref, c_size_t, c_void_p, create_string_buffer

import pytest
from ec_files import READERS
from harness import CURVES, release
from harness.libcrypto import (
    KEYPAIR,
    PARAMETERS,
    PUBLIC_KEY,
    Context,
    Key,
    Refused,
    c,
    check,
    errors,
    output,
    params,
)

MESSAGE = b"message"
DIGEST = hashlib.sha256(MESSAGE).digest()


class Person:
    """A key pair of stock's, in every form."""

    def __init__(self, stock, curve):
        self.key = key = stock.generate("EC", group=curve)
        self.values, self.signature = key.export(), key.sign(DIGEST)
        self.files = {
            "pkcs8": key.encode(KEYPAIR, "DER", "PrivateKeyInfo"),
            "sec1": key.encode(KEYPAIR, "DER", "type-specific"),
            "spki": key.der(),
            "parameters": key.encode(PARAMETERS, "DER", "type-specific"),
        }
        self.point = key.get("pub")


def with_parameters_of(key):
    fresh = Key(key.library, c.EVP_PKEY_new())
    check(c.EVP_PKEY_copy_parameters(fresh, key))
    return fresh


def change_point(key, point):
    check(c.EVP_PKEY_set1_encoded_public_key(key, point, len(point)))


STALE = "Change a copy from EVP_PKEY_dup"
CHANGEABLE = {
    "P-256": ("EC", {"group": "P-256"}),
    "P-224": ("EC", {"group": "P-224"}),
    "X25519": ("X25519", {}),
}


def derive_under(query, key, peer):
    context = Context(key.library, c.EVP_PKEY_CTX_new_from_pkey(key.library.ctx, key, query))
    check(c.EVP_PKEY_derive_init(context))
    check(c.EVP_PKEY_derive_set_peer(context, peer))
    return context.derive()


def made_under(query, library, name, key, selection=PUBLIC_KEY):
    context, made = (
        Context(library, c.EVP_PKEY_CTX_new_from_name(library.ctx, name, query)),
        c_void_p(),
    )
    check(c.EVP_PKEY_fromdata_init(context))
    check(c.EVP_PKEY_fromdata(context, byref(made), selection, params(key.export(selection))))
    return Key(library, made.value)


@pytest.mark.parametrize("kind", CHANGEABLE)
@pytest.mark.parametrize("holder", [None, "provider=default"])
@pytest.mark.parametrize("user", [None, "provider=default"])
def test_a_change_takes_effect_or_is_refused(ours, kind, holder, user):
    name, values = CHANGEABLE[kind]
    mine, old, new = (ours.generate(name, **values) for _ in range(3))
    peer, point = made_under(holder, ours, name, old), new.get("encoded-pub-key")
    # Neither looking at the key nor setting it to what it is counts as a change.
    for _ in range(2):
        assert derive_under(user, mine, peer) == old.derive(mine) and peer.export(PUBLIC_KEY)
        change_point(peer, old.get("encoded-pub-key"))

    def changed_secret(key):
        change_point(key, point)
        return derive_under(user, mine, key)

    if holder == user:
        assert changed_secret(peer) == new.derive(mine)
    else:
        for _ in range(2):
            with pytest.raises(Refused, match=STALE):
                changed_secret(peer)
    assert changed_secret(peer.copy()) == new.derive(mine)
    assert derive_under(user, mine, made_under(holder, ours, name, old)) == old.derive(mine)


@pytest.mark.parametrize("kind", CHANGEABLE)
def test_a_key_that_was_compared_with_the_default_providers_may_change(ours, kind):
    name, values = CHANGEABLE[kind]
    key, other = (ours.generate(name, **values) for _ in range(2))
    before, after = (made_under("provider=default", ours, name, each) for each in (key, other))
    assert key.equals(before) and not key.equals(after)
    change_point(key, other.get("encoded-pub-key"))
    assert key.equals(after) and not key.equals(before)


def test_no_verdict_under_a_stale_key(ours):
    old, new = (ours.generate("EC", group="P-256") for _ in range(2))
    key, signature = made_under("provider=default", ours, "EC", old), old.sign(DIGEST)
    assert key.verify(signature, DIGEST) and key.equals(old)
    change_point(key, new.get("pub"))
    with pytest.raises(Refused, match=STALE):
        key.verify(signature, DIGEST)
    assert c.EVP_PKEY_eq(key, old) == -2 and STALE in errors()


@pytest.mark.parametrize("name", ["EC", "ED25519"])
def test_a_copy_that_was_never_used_does_not_spoil_the_next(ours, name):
    signer = ours.generate("EC", group="P-256")
    key, signature = made_under("provider=default", ours, "EC", signer), signer.sign(DIGEST)
    assert key.verify(signature, DIGEST)
    other = ours.generate(name, **({"group": "P-256"} if name == "EC" else {}))
    context = c.EVP_PKEY_CTX_new_from_name(ours.ctx, name, "provider=default")
    unused = c_void_p()
    check(c.EVP_PKEY_fromdata_init(context))
    check(c.EVP_PKEY_fromdata(context, byref(unused), PUBLIC_KEY, params(other.export(PUBLIC_KEY))))
    c.EVP_PKEY_CTX_free(context)
    # libcrypto copies the key, and then finds that the operation cannot be done.
    context = c.EVP_PKEY_CTX_new_from_pkey(ours.ctx, unused, None)
    assert c.EVP_PKEY_verify_recover_init(context) == -2 and errors()
    c.EVP_PKEY_CTX_free(context)
    c.EVP_PKEY_free(unused)
    assert key.verify(signature, DIGEST)


def test_a_new_point_format_makes_no_copy_stale(ours):
    mine = ours.generate("EC", group="P-256")
    key = made_under("provider=default", ours, "EC", mine, KEYPAIR)
    assert mine.verify(key.sign(DIGEST), DIGEST)
    key.set(point_format="compressed")
    assert c.EVP_PKEY_eq(key, mine) == 1 and not errors()


@pytest.mark.parametrize("name", ["GLS254", "EAC331", "X25519"])
def test_a_key_from_another_library_context(library, name):
    home, away = library(), library()
    mine, new = away.generate(name), away.generate(name)
    peer = home.generate(name)
    assert mine.derive(peer) == away.key(name, **peer.export()).derive(mine)
    with pytest.raises(Refused, match=STALE):
        change_point(peer, new.get("pub"))
        mine.derive(peer)
    home.close(kept=1)


@pytest.mark.parametrize("curve", ["prime256v1", "secp224r1"])
@pytest.mark.parametrize("structure", READERS)
def test_a_peer_key_that_is_used_and_then_changed(library, stock, trace, curve, structure):
    ours = library(accelerate="P-256")
    me, alice, bob = (Person(stock, curve) for _ in range(3))
    mine = ours.key("EC", **me.values)
    for reader, read in READERS[structure].items():
        loaded = read(ours, alice.files[structure])
        for peer in (with_parameters_of(loaded), loaded):
            for person, other in [(alice, bob), (bob, alice)]:
                change_point(peer, person.point)
                assert peer.verify(person.signature, DIGEST), reader
                assert not peer.verify(other.signature, DIGEST), reader
                assert mine.derive(peer) == me.key.derive(person.key), reader
    route = "native" if curve in CURVES else "forwarded"
    assert set(trace()) == {f"{x} {curve} {route}" for x in ("verify ECDSA", "derive ECDH")}


@pytest.mark.skipif(release() < (3, 4), reason="needs composite signatures")
@pytest.mark.parametrize("digest", ["SHA1", "SHA256", "SHA2-512", "SHA3-384"])
def test_composite_signatures_pass_through_us(library, order, stock, trace, digest):
    ours = library(order)
    key = ours.generate("EC", group="P-384")
    judge = stock.key("EC", **key.export())
    expected = judge.sign_message(MESSAGE, digest, nonce_type=1)
    algorithm = check(c.EVP_SIGNATURE_fetch(ours.ctx, f"ECDSA-{digest}", None))
    ours.own(c.EVP_SIGNATURE_free, algorithm)
    context = key.context()
    check(c.EVP_PKEY_sign_message_init(context, algorithm, params({"nonce_type": 1})))
    check(c.EVP_PKEY_sign_message_update(context, MESSAGE[:3], 3))
    context = context.copy()
    check(c.EVP_PKEY_sign_message_update(context, MESSAGE[3:], len(MESSAGE) - 3))
    assert output(lambda out, n: c.EVP_PKEY_sign_message_final(context, out, n)) == expected

    check(c.EVP_PKEY_verify_message_init(context, algorithm, None))
    check(c.EVP_PKEY_CTX_set_signature(context, expected, len(expected)))
    check(c.EVP_PKEY_verify_message_update(context, MESSAGE, len(MESSAGE)))
    check(c.EVP_PKEY_verify_message_final(context))
    assert trace()[1:] == [f"{x} ECDSA secp384r1 forwarded" for x in ("sign", "verify")]


@pytest.mark.skipif(release() < (3, 2), reason="needs the default provider's DHKEM")
def test_authenticated_encapsulation_passes_through_us(ours, stock, trace):
    pairs = [stock.generate("EC", group="P-256").export() for _ in range(2)]

    def run(library):
        recipient, sender = (library.key("EC", **each) for each in pairs)
        settings = params({"operation": "DHKEM", "ikme": bytes(32)})
        context, secret, length = recipient.context(), create_string_buffer(32), c_size_t(32)
        check(c.EVP_PKEY_auth_encapsulate_init(context, sender, settings))
        sent = output(lambda out, n: c.EVP_PKEY_encapsulate(context, out, n, secret, byref(length)))
        check(c.EVP_PKEY_auth_decapsulate_init(context, sender, settings))
        assert secret.raw == output(
            lambda out, n: c.EVP_PKEY_decapsulate(context, out, n, sent, len(sent))
        )
        return sent, secret.raw

    assert run(ours) == run(stock) and not errors()
    assert trace() == [f"{x}capsulate EC prime256v1 forwarded" for x in ("en", "de")]
