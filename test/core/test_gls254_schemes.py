"""The GLS254 exchange and GLS254-SCHNORR, through the unit that each build puts in the library."""

import hashlib

import pytest
from harness import ROUNDS, SEED, build_option, drive, vectors
from harness.drive import Status, ask
from harness.inputs import generator, runs
from models.gls254 import (
    PROGRAMS,
    B,
    R,
    U,
    base_trace,
    divide,
    encode,
    from_lambda,
    hashed,
    le,
    mul,
    multiple,
    on_curve,
)

pytestmark = pytest.mark.parametrize("program", PROGRAMS)

EXCHANGE, SCHNORR = vectors("GLS254"), vectors("GLS254-SCHNORR")


def check(program, cases):
    """Every verification is repeated from the key's table."""
    if build_option("FASTEC_TABLES") != "none":
        cases = cases + [(("verify_by_table", *q[1:]), a) for q, a in cases if q[0] == "verify"]
    drive.check(program, cases)


def test_known_exchanges(program):
    known = EXCHANGE["exchanges"]
    decoded = ask(program, [("decode", vector["public"]) for vector in known])
    cases = []
    for vector, (_, *point) in zip(known, decoded):
        public, shared = bytes.fromhex(vector["public"]), bytes.fromhex(vector["shared"])
        cases.append((("public_key", vector["private"]), [Status.OK, public, *point]))
        cases.append((("derive", vector["private"], vector["peer"]), [Status.OK, shared]))
    check(program, cases)


def test_ephemeral_exchanges(program):
    known = EXCHANGE["exchanges"]
    pairs = [(x["private"], x["peer"]) for x in known]
    answers = [[Status.OK, bytes.fromhex(x["public"]), bytes.fromhex(x["shared"])] for x in known]
    pairs += [(key, known[0]["peer"]) for key in EXCHANGE["refused_private_keys"]]
    answers += [[Status.BAD_PRIVATE_KEY]] * len(pairs)
    questions = [("exchange_ephemeral", "GLS254", *pair) for pair in pairs]
    drive.check("api", zip(questions, answers), program.removeprefix("gls254_"))


def test_refused_keys(program):
    causes = {
        Status.WRONG_LENGTH: ["empty", "short", "long"],
        Status.NOT_CANONICAL: ["ones", "unreduced x"],
        Status.NOT_ON_CURVE: ["on the twist"],
        Status.WRONG_SUBGROUP: ["zeros", "order 2r"],
    }
    cause_of = {name: status for status, names in causes.items() for name in names}
    refused = EXCHANGE["refused_public_keys"]
    cases = [(("decode", key or "-"), [cause_of[name]]) for name, key in refused.items()]
    peer = encode(multiple(1))
    for key in EXCHANGE["refused_private_keys"]:
        questions = [("public_key", key), ("derive", key, peer), ("sign", key, peer, peer, peer)]
        cases += [(question, [Status.BAD_PRIVATE_KEY]) for question in questions]
    check(program, cases)


def test_decoding_of_arbitrary_bytes(program):
    rng = generator("gls254 decoding")
    inputs = [rng.choice([runs(rng, 256), rng.getrandbits(256)]) for _ in range(200 * ROUNDS)]
    answers = ask(program, [("decode", le(value)) for value in inputs])
    for value, (status, *point) in zip(inputs, answers):
        x = value % 2**255
        if x >> 127 & 1:
            assert status == Status.NOT_CANONICAL, SEED
        elif x and base_trace((U ^ mul(x, x) ^ divide(B, mul(x, x))) // U):
            assert status == Status.NOT_ON_CURVE, SEED
        elif not base_trace(x // U):
            assert status == Status.WRONG_SUBGROUP, SEED
        else:
            assert status == Status.OK and on_curve(from_lambda(*point)), SEED
            assert encode(from_lambda(*point)) == le(value), SEED
    assert len({answer[0] for answer in answers}) == 4


def verification(public, digest, signature):
    return ("verify", public, digest, signature, *hashed("chal", signature[:32], public, digest))


def test_known_signatures(program):
    cases = []
    for vector in SCHNORR["signatures"]:
        private, public, message, noise, signature = (
            bytes.fromhex(vector[name])
            for name in ("private", "public", "message", "z", "signature")
        )
        digest = hashlib.sha256(message).digest()
        nonce = hashed("rand", noise, private, public, digest)
        challenge = hashed("chal", signature[:32], public, digest)
        question = ("sign", private, public, digest, noise, *nonce, *challenge)
        cases.append((question, [Status.OK, signature]))
        cases.append((verification(public, digest, signature), [Status.OK]))
    check(program, cases)


def test_refused_signatures(program):
    refused, good = SCHNORR["refused_signatures"], SCHNORR["signatures"][0]
    cases = [
        (refused, bytes.fromhex(signature))
        for signature in refused["signatures"].values()
        if len(signature) == 128
    ]
    cases += [(good, (int(good["signature"], 16) ^ 1 << i).to_bytes(64, "big")) for i in range(512)]
    questions = []
    for vector, signature in cases:
        digest = hashlib.sha256(bytes.fromhex(vector["message"])).digest()
        questions.append(verification(bytes.fromhex(vector["public"]), digest, signature))
    check(program, [(question, [Status.BAD_SIGNATURE]) for question in questions])


def test_s_just_above_the_order(program):
    """With a dictated challenge, s + r is small enough for the multiplication to get it right."""
    public, digest, commitment = encode(multiple(2)), le(5), encode(multiple(5))
    challenge_input, _ = hashed("chal", commitment, public, digest)
    cases = [
        (("verify", public, digest, commitment + le(s), challenge_input, le(1)), [status])
        for s, status in ((7, Status.OK), (7 + R, Status.BAD_SIGNATURE))
    ]
    check(program, cases)


def test_extreme_and_failing_hashes(program):
    d, digest, noise = R - 1, le(5), le(6)
    public = encode(multiple(d))
    nonce_input, _ = hashed("rand", noise, le(d), public, digest)
    sign = ("sign", le(d), public, digest, noise, nonce_input)
    cases = [((*sign, nonce), [Status.HASH_FAILED]) for nonce in (b"", le(0), le(R))]
    for k in (1, R - 1, 2**256 - 1):
        commitment = encode(multiple(k))
        challenge_input, _ = hashed("chal", commitment, public, digest)
        cases.append(((*sign, le(k), challenge_input, b""), [Status.HASH_FAILED]))
        for e in (0, 1, k, R - 1, R, 2**256 - 1):
            signature = commitment + le((k + e * d) % R)
            verify = ("verify", public, digest, signature, challenge_input)
            cases.append(((*sign, le(k), challenge_input, le(e)), [Status.OK, signature]))
            cases += [((*verify, le(e)), [Status.OK]), ((*verify, b""), [Status.HASH_FAILED])]
    check(program, cases)


def test_products_that_meet_or_cancel(program):
    """With A = dG, s = -ed makes sG and -eA equal, and s = ed makes their sum the identity."""
    rng, digest, cases = generator("gls254 products"), le(5), []
    for d in (1, R - 1, 2, 241, rng.randrange(R)):
        public = encode(multiple(d))
        for e in (0, 1, 241, R // 2, R // 2 + 1, R - 1, rng.randrange(R)):
            for s in (-e * d % R, e * d % R, 0):
                total = (s - e * d) % R
                for k in {total or 1, -total % R or 2}:
                    commitment = encode(multiple(k))
                    challenge_input, _ = hashed("chal", commitment, public, digest)
                    question = (
                        "verify",
                        public,
                        digest,
                        commitment + le(s),
                        challenge_input,
                        le(e),
                    )
                    cases.append((question, [Status.OK if k == total else Status.BAD_SIGNATURE]))
    check(program, cases)
