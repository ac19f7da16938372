"""Questions for questions.c, with answers from the vectors and from the tests' own models."""

import functools
import hashlib
import random

from harness import BUILD, CURVES, EXCHANGES, SCHNORR, der, vectors
from harness.hosts import run
from harness.libcrypto import Library
from models.edwards import ed25519_public, ed25519_sign, x25519
from models.weierstrass import stock_curve
from servers import traced


def ask(emulator, backend, questions="", code=0):
    program = BUILD / "test/platforms" / "questions"
    return run(*emulator, program, backend, input=questions, code=code)


def case(answer, verb, kind, private="", public="", data="", signature=""):
    return " ".join(word or "-" for word in (verb, kind, private, public, data, signature)), answer


def exchange_cases(name):
    known = vectors(name)
    for each in known["exchanges"]:
        yield case(each["public"], "public", name, each["private"])
        yield case(each["shared"], "derive", name, each["private"], each["peer"])
    kem = known["kem"]
    yield case(kem["secret"], "decapsulate", name, kem["private"], data=kem["ciphertext"])
    for public in known["refused_public_keys"].values():
        yield case("refused", "derive", name, kem["private"], public)
        yield case("refused", "decapsulate", name, kem["private"], data=public)
    for private in known.get("refused_private_keys", []):
        yield case("refused", "public", name, private)


def schnorr_cases():
    known = vectors(SCHNORR)
    for each in known["signatures"]:
        yield case("", "verify", SCHNORR, "", each["public"], each["message"], each["signature"])
        if int(each["z"], 16) == 0:
            yield case(each["signature"], "sign", SCHNORR, each["private"], data=each["message"])
    bad = known["refused_signatures"]
    for signature in bad["signatures"].values():
        yield case("refused", "verify", SCHNORR, "", bad["public"], bad["message"], signature)


def curve_cases(curve):
    d = random.Random(curve.name).randrange(1, curve.n)
    private, point = d.to_bytes(curve.len, "little").hex(), curve.mul(d)
    public, message = curve.encode(point).hex(), b"sample".hex()
    digest = hashlib.sha256(b"sample").digest()
    signature = der.signature(*curve.sign(d, digest, curve.rfc6979(d, digest, "sha256"))).hex()
    yield case(signature, "sign", curve.name, private, data=message)
    yield case("", "verify", curve.name, "", public, message, signature)
    yield case("refused", "verify", curve.name, "", public, message + "00", signature)
    yield case(curve.pack(curve.mul(d, point)[0]).hex(), "derive", curve.name, private, public)


def curve25519_cases():
    private, peer, message = (hashlib.sha256(bytes([i])).digest() for i in range(3))
    public, signature = ed25519_public(private).hex(), ed25519_sign(private, message).hex()
    yield case(x25519(private).hex(), "public", "X25519", private.hex())
    yield case(x25519(private, peer).hex(), "derive", "X25519", private.hex(), peer.hex())
    yield case("refused", "derive", "X25519", private.hex(), "00" * 32)
    yield case(public, "public", "ED25519", private.hex())
    yield case(signature, "sign", "ED25519", private.hex(), data=message.hex())
    yield case("", "verify", "ED25519", "", public, message.hex(), signature)
    yield case("refused", "verify", "ED25519", "", public, peer.hex(), signature)


@functools.cache
def cases():
    stock = Library()
    found = [each for name in CURVES for each in curve_cases(stock_curve(stock, name))]
    stock.close()
    found += curve25519_cases()
    return [*found, *schnorr_cases(), *(x for name in EXCHANGES for x in exchange_cases(name))]


def check_all(emulator, backend):
    """Returns the module's description of itself."""
    questions, answers = zip(*cases())
    result = ask(emulator, backend, "\n".join(questions))
    description, *lines = result.stdout.splitlines()
    assert list(zip(questions, lines)) == list(zip(questions, answers))
    # The default provider reports the one X25519 peer of small order.
    lines = traced(result.stderr)
    assert [line for line in lines if not line.endswith(" native")] == ["derive X25519 forwarded"]
    assert "derive X25519 native" in lines
    return description
