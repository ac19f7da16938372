"""Ed25519 through EVP: RFC 8032, and stock's verdict on every awkward signature."""

import hashlib
import mmap
from ctypes import POINTER, addressof, c_char, cast

import pytest
from harness import BACKENDS, needs_tables, release, since
from harness.inputs import generator
from harness.libcrypto import (
    OCTETS,
    PUBLIC_KEY,
    Key,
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
from models.edwards import awkward_signatures, ed25519_public, ed25519_sign

pytestmark = needs_tables

PRIVATE = bytes.fromhex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb")
PUBLIC = bytes.fromhex("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c")
MESSAGE = b"\x72"
SIGNATURE = bytes.fromhex(
    "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
    "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"
)
NATIVE = ["sign ED25519 native", "verify ED25519 native"]


@pytest.fixture
def both(ours, stock):
    """Calls a function on a key of ours and on stock's, and returns what both gave."""

    def compare(function):
        keys = [library.key("ED25519", priv=PRIVATE) for library in (ours, stock)]
        assert [key.provider for key in keys] == ["fastec", "default"]
        found, expected = (outcome(lambda key=key: function(key)) for key in keys)
        assert found == expected
        return expected

    return compare


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_second_vector_of_the_rfc(library, trace, backend):
    key = library(backend=backend).key("ED25519", priv=PRIVATE)
    assert key.get("pub") == PUBLIC and key.sign_message(MESSAGE) == SIGNATURE
    assert key.verify_message(SIGNATURE, MESSAGE) and trace() == NATIVE


@pytest.mark.parametrize("backend", BACKENDS)
def test_awkward_signatures_get_stocks_verdict(library, stock, trace, backend):
    cases = list(awkward_signatures(generator("through EVP")))
    found, expected = (
        [
            each.key("ED25519", PUBLIC_KEY, pub=public).verify_message(signature, message)
            for public, message, signature in cases
        ]
        for each in (library(backend=backend), stock)
    )
    assert found == expected and 25 < sum(expected) < len(cases) - 25
    assert trace() == ["verify ED25519 native"] * len(cases)


def test_messages_around_the_blocks_of_the_hash(ours, trace):
    key, rng = ours.generate("ED25519"), generator("lengths")
    private = key.get("priv")
    assert key.get("pub") == ed25519_public(private)
    for length in [0, 1, 47, 48, 63, 64, 79, 80, 96, 128, 1023]:
        message = rng.randbytes(length)
        signature = key.sign_message(message)
        assert signature == ed25519_sign(private, message)
        assert key.verify_message(signature, message)
        assert not key.verify_message(signature, message + b"\0")
    assert set(trace()) == {"keygen ED25519 native", *NATIVE}


@pytest.mark.optimised
@pytest.mark.slow
def test_a_message_of_a_gigabyte(both):
    with mmap.mmap(-1, 2**30 + 1, mmap.MAP_PRIVATE) as zeros:
        given = addressof(c_char.from_buffer(zeros)), len(zeros)

        def sign(key):
            md = key.begin("Sign", None)
            signature = output(lambda out, n: c.EVP_DigestSign(md, out, n, *given))
            check(c.EVP_DigestVerify(key.begin("Verify", None), signature, 64, *given))
            return signature

        assert len(both(sign)) == 64


@pytest.mark.parametrize(
    "values", [{}, {"instance": "Ed25519ph"}, {"context_string": b"x"}], ids=str
)
@pytest.mark.parametrize("holder", ["fastec", "default"])
def test_no_signature_under_a_foreign_public_half(stock, ours, values, holder):
    halves = {"priv": PRIVATE, "pub": ed25519_public(bytes(32))}
    key = (ours if holder == "fastec" else stock).key("ED25519", **halves)
    key = Key(ours, c.EVP_PKEY_dup(key))
    with pytest.raises(Refused, match="a public half that is not its own"):
        key.sign_message(MESSAGE, **values)
    assert key.provider == holder and key.export() == halves and not key.passes("pairwise_check")


def test_such_a_key_of_ours_does_not_sign_in_the_default_provider_either(ours):
    honest = ours.key("ED25519", priv=PRIVATE, pub=ed25519_public(PRIVATE))
    assert honest.sign_message(MESSAGE, query="provider=default") == SIGNATURE
    key = ours.key("ED25519", priv=PRIVATE, pub=ed25519_public(bytes(32)))
    with pytest.raises(Refused):
        key.sign_message(MESSAGE, query="provider=default")


@pytest.mark.parametrize("size", [1, 63, 64, 200])
def test_the_size_of_the_buffer(both, size):
    assert both(lambda key: key.sign_message(MESSAGE, size=size)) == (
        SIGNATURE if size >= 64 else Refused
    )


@pytest.mark.parametrize("signature", [b"", SIGNATURE[:-1], SIGNATURE + b"\0", bytes(64)])
def test_a_wrong_signature_leaves_what_stock_leaves(both, signature):
    def result(key):
        md = key.begin("Verify", None)
        code = c.EVP_DigestVerify(md, signature, len(signature), MESSAGE, len(MESSAGE))
        return code, bool(errors())

    assert both(result)[0] == 0


def test_calls_that_ed25519_lacks_are_refused(both):
    assert both(lambda key: key.sign_message(MESSAGE, "SHA512")) is Refused
    assert both(lambda key: key.sign(MESSAGE)) is Refused
    assert (
        both(lambda key: check(c.EVP_DigestSignUpdate(key.begin("Sign", None), b"", 0))) is Refused
    )
    both(lambda key: (c.EVP_PKEY_verify_init(key.context()), bool(errors())))
    public = both(lambda key: key.library.key("ED25519", pub=PUBLIC).sign_message(MESSAGE))
    assert public is Refused


def test_a_context_is_copied_questioned_and_begun_again(both, trace):
    def signatures(key):
        md, copy = key.begin("Sign", None), key.library.own(c.EVP_MD_CTX_free, c.EVP_MD_CTX_new())
        context = key.library.context("ED25519")
        context.pointer = c.EVP_MD_CTX_get_pkey_ctx(md)
        identifier = context.get("algorithm-id", OCTETS)
        check(c.EVP_MD_CTX_copy_ex(copy, md))
        first = output(lambda out, n: c.EVP_DigestSign(md, out, n, MESSAGE, 1))
        check(c.EVP_DigestSignInit_ex(md, None, None, key.library.ctx, None, None, None))
        others = [
            output(lambda out, n, x=x: c.EVP_DigestSign(x, out, n, MESSAGE, 1)) for x in (md, copy)
        ]
        settable = c.EVP_PKEY_CTX_settable_params(context)
        return identifier, settable and cast(settable, POINTER(Param))[0].key, {first, *others}

    assert both(signatures)[2] == {SIGNATURE}
    assert trace() == ["sign ED25519 native"] * 3


@pytest.mark.parametrize(
    "values",
    [
        {"instance": "Ed25519"},
        {"instance": "Ed25519ph"},
        {"instance": "Ed25519ph", "context_string": b"here"},
        {"instance": "Ed25519ctx", "context_string": b"here"},
        {"instance": "Ed25519ctx"},
        {"context_string": b"here"},
        {"context_string": bytes(256)},
        {"instance": "Ed448"},
    ],
    ids=lambda values: "-".join(str(value)[:10] for value in values.values()),
)
def test_instances_and_context_strings_give_stocks_results(both, values):
    def signed_then_verified(key):
        signature = key.sign_message(MESSAGE, **values)
        md = key.begin("Verify", None, **values)
        check(c.EVP_DigestVerify(md, signature, 64, MESSAGE, 1))
        return signature

    def set_later(key):
        md = key.begin("Sign", None)
        check(c.EVP_PKEY_CTX_set_params(c.EVP_MD_CTX_get_pkey_ctx(md), params(values)))
        return output(lambda out, n: c.EVP_DigestSign(md, out, n, MESSAGE, 1))

    signature = both(signed_then_verified)
    assert both(set_later) == (signature if release() >= (3, 2) else Refused)
    if release() >= (3, 2) and values == {"instance": "Ed25519ph"}:
        assert signature not in (SIGNATURE, Refused)


@since(3, 4)
@pytest.mark.parametrize("init", ["message_init", "init_ex2"])
@pytest.mark.parametrize(
    "values", [{}, {"context_string": b"here"}, {"instance": "Ed25519ph"}], ids=str
)
@pytest.mark.parametrize("name", ["ED25519", "ED25519ph", "ED25519ctx"])
def test_signatures_fetched_by_name(both, trace, name, values, init):
    data = hashlib.sha512(MESSAGE).digest()

    def signed_then_verified(key):
        library, context = key.library, key.context()
        algorithm = library.own(
            c.EVP_SIGNATURE_free, c.EVP_SIGNATURE_fetch(library.ctx, name, None)
        )
        check(getattr(c, f"EVP_PKEY_sign_{init}")(context, algorithm, params(values)))
        signature = context.copy().sign(data)
        check(getattr(c, f"EVP_PKEY_verify_{init}")(context, algorithm, params(values)))
        assert verdict(c.EVP_PKEY_verify(context, signature, 64, data, 64))
        return signature

    signature = both(signed_then_verified)
    if (name, values, init) == ("ED25519", {}, "message_init"):
        assert signature == ed25519_sign(PRIVATE, data) and trace() == NATIVE
    elif signature is not Refused:
        assert trace() == ["sign ED25519 forwarded", "verify ED25519 forwarded"]
