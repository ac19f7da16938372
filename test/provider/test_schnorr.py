"""GLS254-SCHNORR through libcrypto's calls and through the command line."""

import hashlib
from ctypes import byref, c_uint, create_string_buffer

import pytest
from harness import BACKENDS, SCHNORR, since, vectors
from harness.libcrypto import PUBLIC_KEY, Refused, c, check, output, params, verdict

unhex = bytes.fromhex
MESSAGE = b"a message"
HASHED = hashlib.sha256(MESSAGE).digest()


@pytest.fixture
def key(ours):
    return ours.generate(SCHNORR)


@pytest.mark.parametrize("backend", BACKENDS)
def test_vectors(library, trace, backend):
    for case in vectors(SCHNORR)["signatures"]:
        ours = library(backend=backend)
        key = ours.key(SCHNORR, priv=unhex(case["private"]))
        message, signature, noise = (unhex(case[x]) for x in ("message", "signature", "z"))
        ours.fix_randomness(noise)
        assert key.get("pub").hex() == case["public"]
        assert key.sign_message(message) == signature
        assert key.verify_message(signature, message)
        assert trace() == [f"sign {SCHNORR} native", f"verify {SCHNORR} native"]
        assert any(noise) or key.sign_message(message, nonce_type=1) == signature
        with pytest.raises(Refused, match="random generator failed"):
            key.sign_message(message)
        trace()


def test_refused_signatures(ours):
    case = vectors(SCHNORR)["refused_signatures"]
    key = ours.key(SCHNORR, PUBLIC_KEY, pub=unhex(case["public"]))
    for label, signature in case["signatures"].items():
        assert not key.verify_message(unhex(signature), unhex(case["message"])), label


def test_any_flipped_bit_or_other_length_fails(key):
    good = key.sign(MESSAGE)
    number = int.from_bytes(good, "big")
    flipped = [(number ^ 1 << bit).to_bytes(64, "big") for bit in range(512)]
    assert key.verify(good, MESSAGE) and good != key.sign(MESSAGE)
    assert not any(key.verify(bad, MESSAGE) for bad in [*flipped, b"", good[:-1], good + b"\0"])


def test_every_way_in_signs_the_same(ours, key):
    md, copy = (
        key.begin("Sign", None, nonce_type=1),
        ours.own(c.EVP_MD_CTX_free, c.EVP_MD_CTX_new()),
    )
    check(c.EVP_DigestSignUpdate(md, MESSAGE[:3], 3))
    check(c.EVP_MD_CTX_copy_ex(copy, md))
    check(c.EVP_DigestSignUpdate(copy, MESSAGE[3:], len(MESSAGE) - 3))
    check(c.EVP_DigestSignInit(md, None, None, None, None))
    check(c.EVP_DigestSignUpdate(md, MESSAGE, len(MESSAGE)))
    reused = key.context("sign", nonce_type=1)
    signatures = {
        *(output(lambda out, n, x=x: c.EVP_DigestSignFinal(x, out, n)) for x in (md, copy)),
        *(key.sign_message(MESSAGE, digest, nonce_type=1) for digest in (None, "SHA256")),
        *(reused.sign(MESSAGE) for _ in range(2)),
        key.sign(HASHED, digest="SHA2-256", nonce_type=1),
    }
    assert len(signatures) == 1
    assert key.verify(signatures.pop(), HASHED, digest="SHA256")


def test_a_signature_on_the_hash_is_not_one_on_the_message(ours, key):
    def hashing():
        md = ours.own(c.EVP_MD_CTX_free, c.EVP_MD_CTX_new())
        check(
            c.EVP_DigestInit(md, ours.own(c.EVP_MD_free, c.EVP_MD_fetch(ours.ctx, "SHA256", None)))
        )
        check(c.EVP_DigestUpdate(md, MESSAGE, len(MESSAGE)))
        return md

    def final(signature):
        return verdict(c.EVP_VerifyFinal_ex(hashing(), signature, 64, key, ours.ctx, None))

    assert final(key.sign_message(MESSAGE))
    assert not final(key.sign_message(HASHED))
    signature = create_string_buffer(64)
    check(c.EVP_SignFinal_ex(hashing(), signature, byref(c_uint()), key, ours.ctx, None))
    assert key.verify_message(signature.raw, MESSAGE)


def test_what_it_cannot_do_is_refused(ours, key):
    public = ours.key(SCHNORR, PUBLIC_KEY, pub=key.get("pub"))
    context = params({"context-string": b"x"})
    for cause, call in [
        ("no other digest", lambda: key.sign_message(MESSAGE, "SHA512")),
        ("no other digest", lambda: key.sign(HASHED, digest="SHA3-256")),
        ("no other digest", lambda: key.begin("Verify", "SHA1")),
        ("digest: wrong length", lambda: key.sign(MESSAGE, digest="SHA256")),
        ("must be 0 or 1", lambda: key.sign(MESSAGE, nonce_type=2)),
        ("no context-string", lambda: key.sign_message(MESSAGE, context_string=b"")),
        ("no context-string", lambda: check(c.EVP_PKEY_verify_init_ex(key.context(), context))),
        ("too small", lambda: key.sign(MESSAGE, size=63)),
        ("no private half", lambda: public.sign(MESSAGE)),
        (".", lambda: key.derive(key)),
        (".", lambda: ours.generate("GLS254").sign(MESSAGE)),
    ]:
        with pytest.raises(Refused, match=cause):
            call()


def test_dgst_and_pkeyutl(cli, ours, tmp_path):
    long = bytes(range(256)) * 4096
    (tmp_path / "long").write_bytes(long)
    cli(f"genpkey -algorithm {SCHNORR} -outform DER -out key")
    cli("pkey -in key -inform DER -pubout -out pub")
    key = ours.decode((tmp_path / "key").read_bytes())
    for command in [
        "dgst -keyform DER -sign key long",
        "dgst -sha256 -keyform DER -sign key long",
        "pkeyutl -sign -rawin -keyform DER -inkey key -in long",
    ]:
        signed = cli(command)
        assert key.verify_message(signed.out, long) and f"sign {SCHNORR} native" in signed.trace
        (tmp_path / "signature").write_bytes(signed.out)
        cli("dgst -verify pub -signature signature long")
        cli("pkeyutl -verify -rawin -pubin -inkey pub -sigfile signature -in long")
        cli.fails("dgst -verify pub -signature signature pub")
    assert "no other digest" in cli.fails("dgst -sha512 -keyform DER -sign key long").err


def test_certificates(cli, authority):
    authority(cli, SCHNORR)
    for leaf in ("by-x509.crt", "by-ca.crt"):
        assert cli(f"verify -CAfile ca.crt {leaf}").trace == [f"verify {SCHNORR} native"]
        assert f"Signature Algorithm: {SCHNORR}" in cli(f"x509 -in {leaf} -noout -text").text
    cli.self_signed("other", SCHNORR)
    cli.fails("verify -CAfile other.crt by-ca.crt")
    cli("pkcs12 -export -inkey leaf.key -in by-ca.crt -passout pass:x -out bundle")
    cli.fails("pkcs12 -export -inkey ca.key -in by-ca.crt -passout pass:x -out mismatch")
    unpacked = cli("pkcs12 -in bundle -passin pass:x -noenc").text
    assert cli("pkey -in leaf.key").text in unpacked


@since(3, 2)
def test_cms(cli):
    cli.self_signed("signer", SCHNORR)
    signed = cli(
        "cms -sign -md sha256 -nodetach -binary -signer signer.crt -inkey signer.key", MESSAGE
    )
    verified = cli("cms -verify -binary -CAfile signer.crt", signed.out)
    assert verified.out == MESSAGE and f"verify {SCHNORR} native" in verified.trace
