"""Any order of loading, copying, using, comparing and changing EC keys gives stock's results."""

import hashlib
import random
from ctypes import byref, c_size_t, create_string_buffer

import pytest
from ec_files import READERS
from harness import CURVES, release
from harness.drive import ROUNDS, SEED
from harness.libcrypto import (
    KEYPAIR,
    PARAMETERS,
    PUBLIC_KEY,
    Key,
    Refused,
    c,
    check,
    errors,
    outcome,
    output,
    params,
    verdict,
)

MESSAGE = b"message"
DIGEST = hashlib.sha256(MESSAGE).digest()
SETTINGS = [
    {"point_format": "compressed"},
    {"point_format": "uncompressed"},
    {"encoding": "explicit"},
    {"encoding": "named_curve"},
    {"include_public": 0},
    {"use_cofactor_flag": 1},
]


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
        point = key.get("pub")
        compressed = key.copy().set(point_format="compressed").export()["pub"]
        self.points = [point, point, point, compressed, point[:-1]]


def with_parameters_of(key):
    fresh = Key(key.library, c.EVP_PKEY_new())
    check(c.EVP_PKEY_copy_parameters(fresh, key))
    return fresh


def change_point(key, point):
    check(c.EVP_PKEY_set1_encoded_public_key(key, point, len(point)))


def verify_by_composite(key, signature):
    context = key.context()
    algorithm = check(c.EVP_SIGNATURE_fetch(key.library.ctx, "ECDSA-SHA256", None))
    key.library.own(c.EVP_SIGNATURE_free, algorithm)
    check(c.EVP_PKEY_verify_message_init(context, algorithm, None))
    return verdict(c.EVP_PKEY_verify(context, signature, len(signature), MESSAGE, len(MESSAGE)))


def draw_step(draw, people):
    """A name, and a call that takes a library, its keys and its kept contexts."""
    person, i, j = draw.choice(people), draw.randrange(1 << 30), draw.randrange(1 << 30)
    structure = draw.choice(list(READERS))
    read = draw.choice(list(READERS[structure].values()))
    selection = draw.choice([KEYPAIR, PUBLIC_KEY, PARAMETERS])
    point, setting = draw.choice(person.points), draw.choice(SETTINGS)

    def has_point(key):
        return outcome(lambda: key.get("pub")) not in (None, Refused)

    def signer(key):
        signature = key.sign(DIGEST)
        return [each.key.verify(signature, DIGEST) for each in people]

    makers = {
        "load": lambda library, a: read(library, person.files[structure]),
        "import": lambda library, a: library.key("EC", selection, **person.values),
        "duplicate": lambda library, a: a.copy(),
        "copy parameters": lambda library, a: with_parameters_of(a),
    }
    uses = {
        "change": lambda a, b: change_point(a, point),
        "change again": lambda a, b: change_point(a, point),
        "set": lambda a, b: bool(a.set(**setting)),
        "verify": lambda a, b: [a.verify(each.signature, DIGEST) for each in people],
        "sign": lambda a, b: signer(a),
        "derive": lambda a, b: a.derive(b),
        "derive with a KDF": lambda a, b: a.derive(
            b, kdf_type="X963KDF", kdf_digest="SHA256", kdf_outlen=16
        ),
        "compare": lambda a, b: (a.equals(b), verdict(c.EVP_PKEY_parameters_eq(a, b))),
        "write": lambda a, b: (a.export(), a.der()),
        "write the private key": lambda a, b: a.der(private=True),
        "check": lambda a, b: a.passes("pairwise_check"),
    }
    if release() >= (3, 2):
        uses["encapsulate"] = lambda a, b: (
            has_point(a) and a.encapsulate(operation="DHKEM", ikme=bytes(66))
        )
    if release() >= (3, 4):
        uses["composite"] = lambda a, b: [verify_by_composite(a, x.signature) for x in people]

    name = draw.choice([*makers, *uses, *uses, "keep", "use a kept context"])

    def step(library, keys, kept):
        a, b = keys[i % len(keys)], keys[j % len(keys)]
        if name in makers:
            keys[j % len(keys)] = makers[name](library, a)
        elif name == "keep":
            kept.append(a.exchange(b))
        elif name in uses:
            return uses[name](a, b)
        elif kept:
            return kept[i % len(kept)].derive()
        return None

    return name, step


@pytest.mark.parametrize("curve", [*CURVES, "secp224r1", "sect233k1"])
def test_random_sequences(ours, stock, curve):
    draw = random.Random(f"{SEED} {curve}")
    people = [Person(stock, curve) for _ in range(2)]
    sides = [
        (library, [library.decode(each.files["pkcs8"]) for each in [*people, people[0]]], [])
        for library in (ours, stock)
    ]
    history = []
    for _ in range(300 * ROUNDS):
        name, step = draw_step(draw, people)
        history.append(name)
        mine, theirs = (outcome(lambda s=side, step=step: step(*s)) for side in sides)
        assert mine == theirs, (SEED, len(history), history[-12:])
        assert {key.provider for key in sides[0][1]} == {"fastec"}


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
                change_point(peer, person.points[0])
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
