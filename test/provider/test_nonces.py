"""Nonces as an attacker would study them, recovered from signatures with the private key."""

import hashlib
import os
import random
from collections import Counter

import pytest
from harness import CURVES, SCHNORR, der, needs_tables
from harness.libcrypto import Refused, outcome
from models.dsa import domain_of_order
from models.weierstrass import stock_curve

PRIVATE = 0x1234567
MESSAGE = b"message"
# A prime near two thirds of a power of two, where a nonce made by reduction is most uneven.
DSA_Q = next(q for q in range(2**257 // 3 | 1, 2**256, 2) if pow(3, q - 1, q) == 1)
DSA = pytest.param("DSA", marks=needs_tables)
KINDS = [*CURVES, DSA, SCHNORR]
EARNING = 64  # signatures that earn a DSA table at any budget


class Signer:
    """A key that signs natively, with the usual generator or with one that gives these bytes."""

    def __init__(self, library, stock, name, randomness):
        self.name, self.library = name, library(accelerate=",".join([*CURVES, "DSA"]))
        if randomness is not None:
            self.library.fix_randomness(randomness)
        if name == SCHNORR:
            self.key = self.library.key(name, priv=PRIVATE.to_bytes(32, "little"))
        elif name == "DSA":
            self.order = DSA_Q
            self.key = self.library.key(name, **domain_of_order(DSA_Q, 512).key(PRIVATE))
            for _ in range(EARNING):
                outcome(lambda: self.key.sign_message(b"", "SHA256", nonce_type=1))
        else:
            curve = stock_curve(stock, name)
            self.order, public = curve.n, curve.encode(curve.mul(PRIVATE))
            self.key = self.library.key("EC", group=name, priv=PRIVATE, pub=public)

    def nonce(self, message=MESSAGE):
        """That of a new signature; or for Schnorr, R, which it determines."""
        signature = self.key.sign_message(message, "SHA256")
        if self.name == SCHNORR:
            return int.from_bytes(signature[:32], "big")
        r, s = der.split_signature(signature)
        z = int.from_bytes(hashlib.sha256(message).digest(), "big")
        return (z + r * PRIVATE) * pow(s, -1, self.order) % self.order


@pytest.fixture
def randomness():
    return None


@pytest.fixture
def signer(library, stock, trace, name, randomness):
    made = Signer(library, stock, name, randomness)
    trace()
    yield made
    assert {line.split()[-1] for line in trace()} <= {"native"}


@pytest.mark.parametrize("name", ["secp384r1", DSA, SCHNORR])
def test_forked_children_share_no_nonce(signer):
    nonces = [signer.nonce()]
    for _ in range(64):
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                os.write(writer, f"{signer.nonce()} {signer.nonce()}".encode())
            finally:
                os._exit(0)
        os.close(writer)
        with open(reader) as pipe:
            nonces += map(int, pipe.read().split())
        os.waitpid(child, 0)
    assert len({*nonces, signer.nonce()}) == 2 + 2 * 64


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("randomness", [b"Z" * 50000], ids=["stuck"])
def test_a_generator_that_repeats_itself_repeats_no_nonce_for_another_message(signer):
    messages = [MESSAGE + bytes(i) for i in range(32)]
    nonces = [signer.nonce(message) for message in messages]
    assert signer.nonce(messages[0]) == nonces[0], "the generator is not repeating itself"
    assert len(set(nonces)) == len(messages)


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("randomness", [b""], ids=["empty"])
def test_a_failing_generator_gives_an_error_and_no_signature(signer):
    with pytest.raises(Refused, match="random generator failed"):
        signer.nonce()


SAMPLES, BUCKETS = 4000, 16


def unevenness(nonces, order):
    """The worst chi-square, of 15 degrees of freedom, over the nonces' place in the order and each
    four of their bits that should be even. A uniform sample passes 100 once in 10^12 tries."""
    views = [[k * BUCKETS // order for k in nonces]]
    views += [[k >> i & 15 for k in nonces] for i in range(0, order.bit_length() - 16, 4)]
    expected = len(nonces) / BUCKETS
    return max(
        sum((counts[i] - expected) ** 2 / expected for i in range(BUCKETS))
        for counts in map(Counter, views)
    )


@pytest.mark.parametrize("name", ["secp521r1", "brainpoolP256r1", "brainpoolP384r1", DSA])
def test_nonces_are_uniform_over_the_order(signer):
    nonces = [signer.nonce() for _ in range(SAMPLES)]
    assert len(set(nonces)) == SAMPLES and unevenness(nonces, signer.order) < 100


@pytest.mark.parametrize(
    "draw",
    [
        lambda source: source.getrandbits(256) % DSA_Q,
        lambda source: source.getrandbits(255),
        lambda source: source.randrange(DSA_Q) & ~(1 << 100),
    ],
    ids=["reduced", "one bit short", "a stuck bit"],
)
def test_the_usual_mistakes_would_be_seen(draw):
    source = random.Random(1)
    assert unevenness([draw(source) for _ in range(SAMPLES)], DSA_Q) > 100
