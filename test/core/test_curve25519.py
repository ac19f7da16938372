"""X25519 and Ed25519 on every back end, against the model."""

import functools

import pytest
from harness import ROUNDS, needs_tables
from harness.drive import Status, ask, backends, check
from harness.inputs import awkward, generator
from models.edwards import (
    CURVE25519,
    L,
    awkward_peers,
    awkward_signatures,
    ed25519_public,
    ed25519_sign,
    ed25519_verifies,
    le,
    sha512,
    x25519,
)

pytestmark = pytest.mark.parametrize("backend", backends("edwards"))


def private_keys(rng, count):
    """Those near a multiple of the order have the smallest scalars once reduced."""
    near = [le(multiple * L + offset) for multiple in range(4, 8) for offset in (0, 8)]
    return [le(0), le(2**256 - 1), *near, *(le(awkward(rng, 2**256)) for _ in range(count))]


@functools.cache
def exchanges():
    rng, cases = generator("x25519"), []
    keys = private_keys(rng, 30 * ROUNDS)
    for peer in [*awkward_peers(rng), *(rng.randbytes(32) for _ in range(50 * ROUNDS))]:
        key = rng.choice(keys)
        secret = x25519(key, peer)
        answer = [Status.OK, secret] if any(secret) else [Status.WRONG_SUBGROUP]
        cases.append((("derive", key, peer), answer))
    assert sum(len(answer) == 1 for _, answer in cases) == 14
    return cases


def test_the_exchange(backend):
    check("curve25519", exchanges(), backend)


def test_the_form_that_a_hybrid_uses(backend):
    cases = []
    for (_, key, peer), (status, *secret) in exchanges():
        public = x25519(key, le(9))
        cases.append((("exchange_public", "X25519", key), [Status.OK, public]))
        cases.append((("exchange_derive", "X25519", key, peer), [status, *secret]))
        both = [public, *secret] if secret else []
        cases.append((("exchange_ephemeral", "X25519", key, peer), [status, *both]))
    check("api", cases, backend)


@needs_tables
def test_public_keys(backend):
    keys = private_keys(generator("keys"), 30 * ROUNDS)
    cases = [(("exchange_key", key), [Status.OK, x25519(key)]) for key in keys]
    for key in keys[:12]:
        cases.append((("signing_key", key, sha512(key)), [key, Status.OK, ed25519_public(key)]))
    cases.append((("signing_key", keys[1], b""), [keys[1], Status.HASH_FAILED]))
    check("curve25519", cases, backend)


@functools.cache
def signatures():
    """With digests that no message is known to have: at the ends, and near multiples of L."""
    rng, cases = generator("ed25519"), []
    for _ in range(60 * ROUNDS):
        key, public, message = rng.randbytes(32), rng.randbytes(32), rng.randbytes(rng.randrange(9))
        hashed = {}

        def digest(data, hashed=hashed):
            value = awkward(rng, 2**512, [L, 2**256, 2**512 // L * L])
            return hashed.setdefault(data, value.to_bytes(64, "little"))

        signature = ed25519_sign(key, message, public, digest)
        question, digests = ("sign", key, public, message), b"".join(hashed.values())
        cases.append(((*question, digests), [*hashed, Status.OK, signature]))
    for count in range(3):
        failure = [*list(hashed)[: count + 1], Status.HASH_FAILED]
        cases.append(((*question, digests[: 64 * count]), failure))
    return cases


@needs_tables
def test_signing(backend):
    check("curve25519", signatures(), backend)


@functools.cache
def verdicts():
    return {case: ed25519_verifies(*case) for case in awkward_signatures(generator("verdicts"))}


@needs_tables
def test_verification(backend):
    questions = [
        ("verify", public, message, signature, sha512(signature[:32] + public + message))
        for public, message, signature in verdicts()
    ]
    expected = [Status.OK if good else Status.BAD_SIGNATURE for good in verdicts().values()]
    assert [answer[-1] for answer in ask("curve25519", questions, backend)] == expected
    by_table = ask("curve25519", [("verify_by_table", *rest) for _, *rest in questions], backend)
    has_table = [CURVE25519.decode(public) is not None for public, _, _ in verdicts()]
    assert [tuple(answer[-2:]) for answer in by_table] == list(zip(expected, has_table))
    assert min(expected.count(Status.OK), expected.count(Status.BAD_SIGNATURE)) > 25
