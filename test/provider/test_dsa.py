"""DSA against stock OpenSSL and against Python's integers, before and after it has a table."""

import ctypes
import hashlib
import os
import random
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_size_t

import pytest
from harness import BACKENDS, der, needs_tables, release
from harness.libcrypto import (
    INTEGER,
    KEYPAIR,
    OCTETS,
    PARAMETERS,
    PUBLIC_KEY,
    UNSIGNED,
    UTF8,
    Key,
    Refused,
    c,
    check,
    outcome,
    output,
    params,
)
from models.dsa import Domain, domain, unsuitable
from models.weierstrass import Order

pytestmark = needs_tables

NATIVE, FORWARDED = "sign DSA native", "sign DSA forwarded"
ENOUGH = 56  # signatures to earn a table at any budget
SMALL = domain(512, 160)
STANDARD = [(1024, 160), (2048, 224), (2048, 256), (3072, 256)]


@pytest.fixture
def ours(library, order):
    return library(order)


@pytest.fixture
def warm(trace):
    """Signs until the key's domain has its table, and returns the key."""

    def sign(key):
        for _ in range(ENOUGH):
            key.sign(b"digest")
            if trace()[-1] == NATIVE:
                return key
        pytest.fail("the domain earned no table")

    return sign


def pair(ours, stock, group, x=None):
    """One key, in both libraries."""
    values = group.key(group.q // 3 if x is None else x)
    return ours.key("DSA", **values), stock.key("DSA", **values)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("size", STANDARD, ids=str)
def test_a_domain_signs_natively_once_it_has_earned_a_table(library, stock, trace, backend, size):
    key, twin = pair(library(backend=backend), stock, domain(*size))
    assert (key.provider, twin.provider) == ("fastec", "default")
    signatures = [key.sign_message(b"ours", "SHA256") for _ in range(ENOUGH)]
    lines = trace()
    waited = lines.count(FORWARDED)
    assert 5 < waited < ENOUGH and lines == [FORWARDED] * waited + [NATIVE] * (ENOUGH - waited)
    assert len(set(signatures)) == ENOUGH
    assert all(twin.verify_message(each, b"ours", "SHA256") for each in signatures[::8])

    signature = twin.sign_message(b"theirs", "SHA384")
    assert key.verify_message(signature, b"theirs", "SHA384")
    assert not key.verify_message(signature, b"others", "SHA384")
    assert trace() == ["verify DSA forwarded"] * 2


def test_the_longest_p_that_stock_accepts(library, stock, warm):
    key, twin = pair(library(), stock, domain(10000, 160))
    assert twin.verify(warm(key).sign(b"digest"), b"digest")


def test_keys_of_one_domain_earn_and_share_one_table(ours, stock, trace):
    for x in range(1, ENOUGH):
        key, twin = pair(ours, stock, SMALL, x)
        assert twin.verify(key.sign(b"digest"), b"digest")
    assert trace()[-1] == NATIVE
    for other in (SMALL._replace(g=SMALL.g**2 % SMALL.p), domain(512, 224)):
        key, twin = pair(ours, stock, other)
        assert twin.verify(key.sign(b"digest"), b"digest") and trace() == [FORWARDED]


@pytest.mark.parametrize("q_bits", [160, 224, 256])
def test_digests_of_every_length(ours, stock, trace, warm, q_bits):
    group, draw = domain(512, q_bits), random.Random(q_bits).randbytes
    key, twin = pair(ours, stock, group)
    warm(key)
    digests = [fill for n in range(1, 81) for fill in (draw(n), bytes(n), b"\xff" * n)]
    for digest in [*digests, *((group.q + i).to_bytes(q_bits // 8, "big") for i in (-1, 0, 1))]:
        assert twin.verify(key.sign(digest), digest), digest.hex()
    assert set(trace()) == {NATIVE}


def test_the_signatures_of_rfc_6979(ours, trace):
    """Appendix A.2.1, from the first signature until after the table is built."""
    group = Domain(
        int(
            "86F5CA03DCFEB225063FF830A0C769B9DD9D6153AD91D7CE27F787C43278B447"
            "E6533B86B18BED6E8A48B784A14C252C5BE0DBF60B86D6385BD2F12FB763ED88"
            "73ABFD3F5BA2E0A8C0A59082EAC056935E529DAF7C610467899C77ADEDFC846C"
            "881870B7B19B2B58F9BE0521A17002E3BDD6B86685EE90B3D9A1B02B782B1779",
            16,
        ),
        0x996F967F6C8E388D9E28D01E205FBA957A5698B1,
        int(
            "07B0F92546150B62514BB771E2A0C0CE387F03BDA6C56B505209FF25FD3C133D"
            "89BBCD97E904E09114D9A7DEFDEADFC9078EA544D2E401AEECC40BB9FBBF78FD"
            "87995A10A1C27CB7789B594BA7EFB5C4326A9FE59A070E136DB77175464ADCA4"
            "17BE5DCE2F40D10A46A3A3943F26AB7FD9C0398FF8C76EE0A56826A8A88F1DBD",
            16,
        ),
    )
    key = ours.key("DSA", **group.key(0x411602CB19A6CCC34494D79D98EF1E7ED5AF25F7))
    answers = {
        "SHA1": (
            0x2E1A0C2562B2912CAAF89186FB0F42001585DA55,
            0x29EFB6B0AFF2D7A68EB70CA313022253B9A88DF5,
        ),
        "SHA256": (
            0x81F2F5850BE5BC123C43F71A3033E9384611C545,
            0x4CDD914B65EB6C66A8AAAD27299BEE6B035F5E89,
        ),
    }
    for digest, numbers in [*answers.items()] * (ENOUGH // 2):
        assert key.sign_message(b"sample", digest, nonce_type=1) == der.signature(*numbers)
    assert set(trace()) == {NATIVE}


@pytest.mark.parametrize("size", [(512, 128), (512, 168), (2048, 224), (2048, 256), (700, 520)])
@pytest.mark.parametrize("cache", [0, 16])
def test_deterministic_signatures(library, stock, trace, warm, size, cache):
    group, ours, draw = domain(*size), library(dsa_cache_mb=cache), random.Random(str(size))
    if cache:
        warm(pair(ours, stock, group)[0])
    for digest in ["sha1", "sha224", "sha256", "sha384", "sha512"]:
        n = hashlib.new(digest).digest_size
        for x, hashed in [
            (1, bytes(n)),
            (group.q - 1, b"\xff" * n),
            (draw.randrange(1, group.q), draw.randbytes(n)),
        ]:
            key, twin = pair(ours, stock, group, x)
            signature = key.sign(hashed, digest=digest, nonce_type=1)
            k = Order(group.q).rfc6979(x, hashed, digest)
            assert signature == der.signature(*group.sign(x, hashed, k))
            assert release() < (3, 2) or signature == twin.sign(hashed, digest=digest, nonce_type=1)
    assert set(trace()) == {NATIVE}


@pytest.mark.parametrize("size", [(512, 163), (1024, 255), (700, 521), (700, 601)], ids=str)
def test_no_deterministic_nonce_where_two_digests_could_share_it(ours, stock, size):
    key, twin = pair(ours, stock, domain(*size))
    for _ in range(ENOUGH):
        with pytest.raises(Refused, match=f"its q, {size[1]} bits, is not a multiple of 8"):
            key.sign_message(b"message", "SHA256", nonce_type=1)
        signature = key.sign(b"digest")
    assert outcome(lambda: twin.verify(signature, b"digest")) == key.verify(signature, b"digest")


@pytest.mark.skipif(release() < (3, 4), reason="needs composite signatures")
def test_composite_signatures_have_the_same_guards(ours, stock):
    key, twin = pair(ours, stock, domain(512, 163))
    algorithm = check(c.EVP_SIGNATURE_fetch(ours.ctx, "DSA-SHA256", None))
    ours.own(c.EVP_SIGNATURE_free, algorithm)
    context = key.context()
    check(c.EVP_PKEY_sign_message_init(context, algorithm, params({"nonce_type": 1})))
    with pytest.raises(Refused, match="is not a multiple of 8"):
        context.sign(b"message")

    key, twin = pair(ours, stock, domain(1024, 160))
    signature = twin.sign_message(b"message", "SHA256")
    context = ours.key("DSA", PARAMETERS, **twin.export(PARAMETERS)).context()
    check(c.EVP_PKEY_verify_message_init(context, algorithm, None))
    with pytest.raises(Refused, match="no public half"):
        check(c.EVP_PKEY_verify(context, signature, len(signature), b"message", 7))


@pytest.mark.skipif(release() >= (3, 2), reason="the default provider has the nonce type")
def test_the_nonce_type_is_never_dropped(ours, stock):
    for group, cause in [
        (SMALL._replace(g=1), "nonce-type 1 needs OpenSSL 3.2"),
        (SMALL._replace(g=2), "unsuitable domain parameters"),
    ]:
        with pytest.raises(Refused, match=cause):
            pair(ours, stock, group)[0].sign_message(b"", "SHA256", nonce_type=1)


def test_signing_fails_with_the_generator(library, trace):
    ours = library()
    key = ours.key("DSA", **SMALL.key(5))
    ours.fix_randomness(b"")
    with pytest.raises(Refused):
        key.sign(b"digest")
    for _ in range(ENOUGH):
        key.sign_message(b"message", "SHA256", nonce_type=1)
    with pytest.raises(Refused, match="random generator failed"):
        key.sign(b"digest")
    assert trace()[-1] == NATIVE


def test_unsuitable_keys_end_as_on_stock(library, stock, trace):
    def attempt(context, values):
        key = context.key("DSA", **values)
        signatures = {outcome(lambda: key.sign(b"digest")) for _ in range(count)}
        verdicts = {x if x is Refused else key.verify(x, b"digest") for x in [*signatures][:3]}
        return verdicts, outcome(lambda: key.get("max-size", INTEGER))

    groups = {**unsuitable(SMALL), "short q": domain(512, 120)}
    keys = {name: {**group._asdict(), "priv": 5, "pub": 7} for name, group in groups.items()}
    keys |= {f"x = {x}": SMALL.key(x) for x in (0, SMALL.q, SMALL.q + 5, SMALL.q << 64 | 5)}
    for name, values in keys.items():
        count = 1 if name == "oversized p" else ENOUGH
        assert outcome(lambda v=values: attempt(library(), v)) == outcome(
            lambda v=values: attempt(stock, v)
        ), name
        assert NATIVE not in trace(), name


@pytest.mark.parametrize("q_bits", [160, 163, 256])
@pytest.mark.parametrize("table", [False, True])
def test_sizes_and_refusals_are_stocks(ours, stock, warm, q_bits, table):
    def observe(key):
        public = key.library.key("DSA", PUBLIC_KEY, **group.key(5))
        context, size = key.context("sign"), c_size_t()
        check(c.EVP_PKEY_sign(context, None, byref(size), b"", 0))
        return [
            size.value,
            outcome(lambda: bool(key.sign(bytes(32), size=size.value))),
            outcome(lambda: key.sign(bytes(32), size=size.value - 1)),
            outcome(lambda: public.sign(bytes(32), size=size.value - 1)),
            outcome(lambda: key.sign(bytes(31), digest="SHA256")),
            outcome(lambda: bool(key.sign(bytes(31), digest_size=32))),
            outcome(lambda: key.sign(bytes(32), digest="no such digest")),
            outcome(lambda: public.sign(bytes(32))),
            key.verify(key.sign(bytes(31)), bytes(31), digest="SHA256"),
            key.verify(b"", bytes(32)),
            key.verify(der.signature(0, 0), bytes(32)),
            key.verify(key.sign(bytes(32)) + b"\0", bytes(32)),
        ]

    group = domain(512, q_bits)
    key, twin = pair(ours, stock, group)
    assert observe(warm(key) if table else key) == observe(twin)


@pytest.mark.parametrize(
    "digest", ["SHA1", "SHA224", "sha-256", "SHA512", "SHA3-384", "MD5", "SM3", "SHAKE128", None]
)
def test_digests_are_treated_as_by_stock(library, stock, warm, digest):
    def observe(key, other):
        context = key.context("sign", digest=digest or "SHA256")
        md = stock.own(c.EVP_MD_free, c.EVP_MD_fetch(stock.ctx, digest or "SHA256", None))
        signature = key.sign_message(b"message", digest)
        return [
            other.verify_message(signature, b"message", digest),
            outcome(lambda: context.get("algorithm-id", OCTETS)),
            c.EVP_MD_is_a(md, context.get("digest", UTF8)),
            context.get("digest-size", UNSIGNED),
        ]

    key, twin = pair(library(), stock, SMALL)
    warm(key)
    assert outcome(lambda: observe(key, twin)) == outcome(lambda: observe(twin, key))


def test_copied_keys_and_contexts(ours, stock, trace, warm):
    def finish(md, tail):
        check(c.EVP_DigestSignUpdate(md, tail, len(tail)))
        return output(lambda out, n: c.EVP_DigestSignFinal(md, out, n))

    key, twin = pair(ours, stock, SMALL)
    md, copy = warm(key).begin("Sign", "SHA384"), ours.own(c.EVP_MD_CTX_free, c.EVP_MD_CTX_new())
    check(c.EVP_DigestSignUpdate(md, b"head ", 5))
    check(c.EVP_MD_CTX_copy_ex(copy, md))
    assert twin.verify_message(finish(md, b"one"), b"head one", "SHA384")
    assert twin.verify_message(finish(copy, b"two"), b"head two", "SHA384")
    check(c.EVP_DigestSignInit(md, None, None, None, None))
    assert twin.verify_message(finish(md, b"anew"), b"anew", "SHA384")
    assert twin.verify(key.copy().context("sign").copy().sign(b"digest"), b"digest")
    assert trace() == [NATIVE] * 4


def test_decoded_and_legacy_keys(ours, stock, trace, warm, order):
    key, twin = pair(ours, stock, SMALL)
    decoded = ours.decode(warm(key).encode(KEYPAIR, "DER", "PrivateKeyInfo"))
    traditional, legacy = ours.decode(key.der(private=True)), Key(ours, c.EVP_PKEY_new())
    assert decoded.provider == "fastec" or order == "fastec-first"
    assert key.equals(decoded) and decoded.equals(key)
    assert not decoded.equals(pair(ours, stock, SMALL, 5)[0])
    check(c.EVP_PKEY_set1_DSA(legacy, ours.own(c.DSA_free, c.EVP_PKEY_get1_DSA(key))))
    assert legacy.equals(key)
    for each in (decoded, traditional, legacy):
        assert twin.verify(each.sign(b"digest"), b"digest")
    assert trace() == [NATIVE] * 3


def test_every_form_of_key_looks_as_on_stock(ours, stock):
    def observe(context, selection, values):
        key = context.key("DSA", selection, **values)
        seen = [key.passes(test) for test in ("check", "public_check", "pairwise_check")]
        for kind, names in questions.items():
            seen += [outcome(lambda n=name, k=kind: key.get(n, k)) for name in names.split()]
        for part in (KEYPAIR, 0x03, 0x01, PUBLIC_KEY, PARAMETERS):
            seen.append(outcome(lambda part=part: key.export(part)))
            seen += [outcome(lambda f=form, part=part: key.encode(part, *f)) for form in files]
        return [*seen, outcome(lambda: key.set(bits=5).copy().export())]

    questions = {
        INTEGER: "bits security-bits security-category max-size gindex pcounter hindex",
        UTF8: "default-digest mandatory-digest group",
        OCTETS: "seed no-such-parameter",
        UNSIGNED: "p q g priv pub",
    }
    files = [("TEXT", None), ("PEM", None), ("DER", "type-specific"), ("DER", "dsa")]
    files += [("DER", "PrivateKeyInfo"), ("PEM", "SubjectPublicKeyInfo")]
    whole = stock.parameters("DSA", pbits=1024, qbits=160).context().generate().export()
    whole = {name: whole[name] for name in ("p", "q", "g", "priv", "pub", "seed")}
    for selection, values in [
        *((selection, whole) for selection in (KEYPAIR, PUBLIC_KEY, PARAMETERS)),
        *((KEYPAIR, {k: v for k, v in whole.items() if k != name}) for name in whole),
        (KEYPAIR, {**whole, "priv": whole["priv"] + 1}),
    ]:
        mine, theirs = (
            outcome(lambda x=x, s=selection, v=values: observe(x, s, v)) for x in (ours, stock)
        )
        assert mine == theirs, (selection, list(values))

    # Stock's own encoder for this format crashes on a key that lacks a part.
    mine, theirs = (x.key("DSA", **whole).encode(KEYPAIR, "MSBLOB", None) for x in (ours, stock))
    assert mine == theirs


def test_generation_is_the_default_providers(ours, stock, trace, warm):
    with pytest.raises(Refused):
        ours.parameters("DSA", type="neither")
    key = ours.parameters("DSA", pbits=1024, qbits=160).context().generate()
    assert key.provider == "fastec" and trace() == ["keygen DSA forwarded"]
    twin = stock.decode(key.der(private=True))
    assert twin.passes("pairwise_check") and twin.verify(warm(key).sign(b"digest"), b"digest")


@pytest.mark.parametrize(
    "options, route",
    [
        ({"accelerate": "dsa"}, NATIVE),
        ({"accelerate": "P-256, DSA", "method": "atomic"}, NATIVE),
        ({"dsa_cache_mb": 1}, NATIVE),
        ({"dsa_cache_mb": 0}, FORWARDED),
    ],
    ids=str,
)
def test_the_options_choose_the_route(library, stock, trace, options, route):
    key, twin = pair(library(**options), stock, SMALL)
    assert all(twin.verify(key.sign(b"digest"), b"digest") for _ in range(ENOUGH))
    assert trace()[-1] == route


def allocated():
    """By glibc's allocator, in bytes."""

    class Info(ctypes.Structure):
        _fields_ = [("words", c_size_t * 10)]

    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = Info
    words = mallinfo2().words
    return words[4] + words[7]


def test_a_thousand_domains_stay_under_the_cap(library, trace):
    ours, (p, q, g), out = (
        library(dsa_cache_mb=1),
        domain(256, 128),
        ctypes.create_string_buffer(64),
    )
    contexts = [
        ours.key("DSA", **Domain(p, q, pow(g, i, p)).key(5)).context("sign") for i in range(1, 1001)
    ]

    def route(context, count):
        for _ in range(count):
            assert c.EVP_PKEY_sign(context, out, byref(c_size_t(64)), b"digest", 6) == 1
        return trace()[-1]

    assert {route(context, 1) for context in contexts} == {FORWARDED}
    before = allocated()
    needed = next(n for n in range(2, ENOUGH) if route(contexts[0], 1) == NATIVE)
    assert {route(context, needed) for context in contexts[1:]} == {NATIVE}
    assert allocated() - before < 1.25 * 2**20
    assert 5 < [route(context, 1) for context in contexts].count(NATIVE) < 100


def test_threads_build_use_and_evict_tables(library, stock, trace):
    ours, (p, q, g) = library(dsa_cache_mb=1), domain(1024, 256)
    keys = [pair(ours, stock, Domain(p, q, pow(g, i, p))) for i in range(1, 13)]

    def work(turn):
        key, twin = keys[turn // 4 % len(keys)]
        signatures = [key.sign(b"digest") for _ in range(ENOUGH // 2)]
        valid = all(twin.verify(each, b"digest") for each in signatures[::2])
        # Python's join does not wait for libcrypto's clean-up, which needs the library contexts.
        c.OPENSSL_thread_stop()
        return valid

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(4 * len(keys))))
    lines = trace()
    assert lines.count(NATIVE) > ENOUGH and FORWARDED in lines


def test_forked_children_keep_the_table_but_not_the_nonces(library, stock, trace, warm):
    key, twin = pair(library(), stock, SMALL)
    signatures = {warm(key).sign(b"digest")}
    for _ in range(8):
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                os.write(writer, key.sign(b"digest"))
            finally:
                os._exit(0)
        os.close(writer)
        with open(reader, "rb") as pipe:
            signatures.add(pipe.read())
        os.waitpid(child, 0)
    assert len(signatures) == 9 and all(twin.verify(each, b"digest") for each in signatures)
    assert trace() == [NATIVE] * 9


def test_verifying_without_a_public_half_is_an_error(library):
    key = library().key("DSA", **SMALL._asdict(), priv=5)
    context, signature = key.context("verify"), key.sign(b"digest")
    with pytest.raises(Refused, match="no public half"):
        check(c.EVP_PKEY_verify(context, signature, len(signature), b"digest", 6))
