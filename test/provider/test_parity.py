"""Corners of the EVP interface in which EC and DSA must answer as the default provider does."""

import os
from ctypes import POINTER, byref, c_size_t, c_void_p, cast, string_at

import pytest
from harness import EXCHANGES, SCHNORR, since
from harness.libcrypto import (
    INTEGER,
    KEYPAIR,
    UTF8,
    Param,
    Refused,
    c,
    check,
    errors,
    outcome,
    output,
    params,
    verdict,
)
from models.dsa import domain

MESSAGE = b"message"
OWN = [*EXCHANGES, SCHNORR]


def standard_key(library, kind):
    if kind == "DSA":
        return library.key("DSA", **domain(2048, 224).key(5))
    return library.generate("EC", group=kind)


@pytest.fixture(params=["P-256", "secp224r1", "DSA"])
def both(request, ours, stock):
    """Calls a function on a key of ours and on one of stock's, and returns what both gave."""

    def compare(function):
        keys = [standard_key(library, request.param) for library in (ours, stock)]
        assert [key.provider for key in keys] == ["fastec", "default"]
        found, expected = (outcome(lambda key=key: function(key)) for key in keys)
        assert found == expected
        return expected

    return compare


@pytest.mark.parametrize("name", ["SHA256", "sha2-256", "SHA-384", "2.16.840.1.101.3.4.2.3"])
def test_a_context_reports_its_digest(both, name):
    assert both(lambda key: key.context("sign", digest=name).get("digest", UTF8)) is not Refused


@pytest.mark.parametrize("signature", [None, b"", b"\x30\0", b"\0"])
def test_empty_signatures_get_stocks_verdict(both, signature):
    def results(key):
        given = (signature, len(signature or b""))
        calls = [
            (c.EVP_DigestVerify, key.begin("Verify", "SHA256"), *given, MESSAGE, len(MESSAGE)),
            (c.EVP_DigestVerifyFinal, key.begin("Verify", "SHA256"), *given),
            (c.EVP_PKEY_verify, key.context("verify"), *given, bytes(32), 32),
        ]
        found = [function(*arguments) for function, *arguments in calls]
        errors()
        return found

    assert max(both(results)) <= 0


@pytest.mark.parametrize("finalise", [0, 0x200])
def test_a_new_init_may_name_another_digest(both, finalise):
    def sign_twice(key):
        def sign(out, length):
            return c.EVP_DigestSign(md, out, length, MESSAGE, len(MESSAGE))

        md = key.begin("Sign", "SHA256")
        c.EVP_MD_CTX_set_flags(md, finalise)
        first = output(sign)
        check(c.EVP_DigestSignInit_ex(md, None, "SHA384", key.library.ctx, None, None, None))
        second = output(sign)
        return [
            key.verify_message(*x)
            for x in [(first, MESSAGE, "SHA256"), (second, MESSAGE, "SHA384")]
        ]

    assert both(sign_twice) == [True, True]


@pytest.mark.parametrize("form", ["MSBLOB", "PVK"])
def test_an_encoder_that_fails_says_so(ours, stock, form):
    """MSBLOB holds only a 160-bit q, and the default provider refuses others with -1."""
    for library in (stock, ours):
        with pytest.raises(Refused):
            standard_key(library, "DSA").encode(KEYPAIR, form, None)


@since(3, 4)
@pytest.mark.parametrize("algorithm", ["EC", "DSA"])
def test_a_generator_answers_as_stocks_does(ours, stock, algorithm):
    def answers(library):
        context = library.context(algorithm)
        check(c.EVP_PKEY_keygen_init(context))
        gettable = c.EVP_PKEY_CTX_gettable_params(context)
        first = gettable and cast(gettable, POINTER(Param))[0].key
        return bool(gettable), first, outcome(lambda: context.get("fips-indicator", INTEGER))

    assert answers(ours) == answers(stock)
    assert answers(stock)[0] or algorithm == "DSA"


@since(3, 6)
@pytest.mark.parametrize("kind", ["P-256", "secp224r1", "GLS254"])
@pytest.mark.parametrize("holder", ["GENERIC-SECRET", "AES"])
def test_a_secret_is_derived_as_a_key_and_leaves_no_error(ours, kind, holder):
    key = ours.generate(kind) if kind in OWN else standard_key(ours, kind)
    expected = key.derive(key)[:32]
    if holder == "AES" and len(expected) != 32:
        expected = expected[:24]
    context, data, length = key.exchange(key), c_void_p(), c_size_t()
    secret = check(c.EVP_PKEY_derive_SKEY(context, None, holder, None, len(expected), None))
    ours.own(c.EVP_SKEY_free, secret)
    check(c.EVP_SKEY_get0_raw_key(secret, byref(data), byref(length)))
    assert string_at(data, length.value) == expected


@pytest.mark.parametrize("algorithm", OWN)
@pytest.mark.parametrize("form", ["DER", "PEM"])
def test_our_types_write_encrypted_private_key_info(ours, cli, algorithm, form):
    key = ours.generate(algorithm)
    file = key.encode(KEYPAIR, form, "EncryptedPrivateKeyInfo", "sesame")
    assert key.get("priv") not in file
    read = f"pkcs8 -inform {form} -outform DER -passin pass:"
    assert cli(read + "sesame", file).out == key.der(private=True)
    cli.fails(read + "barley", file)
    with pytest.raises(Refused):
        key.encode(KEYPAIR, form, "EncryptedPrivateKeyInfo")


@since(3, 6)
@pytest.mark.parametrize("algorithm", OWN)
def test_our_curves_have_the_security_category_of_x25519(ours, algorithm):
    expected = c.EVP_PKEY_get_security_category(ours.generate("X25519"))
    assert c.EVP_PKEY_get_security_category(ours.generate(algorithm)) == expected == 0


@since(3, 6)
def test_the_hybrid_has_the_security_category_of_its_model(ours):
    names = ["GLS254MLKEM768", "X25519MLKEM768"]
    assert [c.EVP_PKEY_get_security_category(ours.generate(name)) for name in names] == [3, 3]


@since(3, 4)
@pytest.mark.parametrize("values", [{}, {"digest": "SHA256"}], ids=str)
def test_schnorr_signs_through_the_message_calls(ours, values):
    key = ours.generate(SCHNORR)
    message = os.urandom(32)
    expected = key.sign_message(message, nonce_type=1)
    algorithm = ours.own(c.EVP_SIGNATURE_free, c.EVP_SIGNATURE_fetch(ours.ctx, SCHNORR, None))

    def begin(operation, **more):
        context = key.context()
        init = getattr(c, f"EVP_PKEY_{operation}_message_init")
        check(init(context, algorithm, params({**values, **more})))
        return context

    assert begin("sign", nonce_type=1).sign(message) == expected
    context = begin("sign", nonce_type=1)
    for part in (message[:5], message[5:]):
        check(c.EVP_PKEY_sign_message_update(context, part, len(part)))
    assert output(lambda out, n: c.EVP_PKEY_sign_message_final(context, out, n)) == expected

    for signature, good in [(expected, True), (expected[::-1], False), (expected[1:], False)]:
        given = (signature, len(signature))
        assert verdict(c.EVP_PKEY_verify(begin("verify"), *given, message, 32)) == good
        context = begin("verify")
        check(c.EVP_PKEY_CTX_set_signature(context, *given))
        check(c.EVP_PKEY_verify_message_update(context, message, 32))
        assert verdict(c.EVP_PKEY_verify_message_final(context)) == good
