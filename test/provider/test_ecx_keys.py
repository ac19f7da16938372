"""X25519 and Ed25519 keys answer, change, and are written and read as stock's are."""

import pytest
from ec_files import readers_of
from harness import ECX, der, release
from harness.libcrypto import (
    INTEGER,
    KEYPAIR,
    OCTETS,
    PARAMETERS,
    PUBLIC_KEY,
    UTF8,
    Refused,
    c,
    outcome,
    output,
)
from models.edwards import ed25519_public, x25519
from test_changed_keys import with_parameters_of

pytestmark = pytest.mark.parametrize("name", ECX)

PRIVATE, OTHER = bytes(range(32)), bytes(range(100, 132))
PUBLIC_OF = {"X25519": x25519, "ED25519": ed25519_public}
OIDS = {"X25519": bytes([6, 3, 43, 101, 110]), "ED25519": bytes([6, 3, 43, 101, 112])}
QUESTIONS = {
    INTEGER: ["bits", "security-bits", "max-size", "security-category"],
    UTF8: ["mandatory-digest", "default-digest", "group", "pub"],
    OCTETS: ["pub", "priv", "encoded-pub-key"],
}
STRUCTURES = [None, "PrivateKeyInfo", "SubjectPublicKeyInfo", "type-specific"]


def portrait(key):
    """Everything that can be seen of a key."""
    calls = [lambda q=q, kind=kind: key.get(q, kind) for kind in QUESTIONS for q in QUESTIONS[kind]]
    calls += [lambda x=x: key.export(x) for x in (KEYPAIR, PUBLIC_KEY, PARAMETERS, 1)]
    calls += [lambda x=x: key.passes(x) for x in ("check", "public_check", "private_check")]
    calls += [key.der, lambda: key.der(private=True), lambda: key.equals(key.copy())]
    for half in ("public", "private"):
        get = getattr(c, f"EVP_PKEY_get_raw_{half}_key")
        calls.append(lambda get=get: output(lambda out, n: get(key, out, n)))
    return [outcome(call) for call in calls]


@pytest.fixture(params=["all", "none"])
def same(request, library, stock):
    """Asserts that a function gives the same with and without us, and returns that."""
    ours = library(accelerate=request.param)

    def compare(function):
        found, expected = (outcome(lambda x=x: function(x)) for x in (ours, stock))
        assert found == expected
        return expected

    return compare


def test_imports(same, name):
    public = PUBLIC_OF[name](PRIVATE)
    whole = same(lambda x: portrait(x.key(name, priv=PRIVATE)))
    assert public in whole and PRIVATE in whole
    for selection in (KEYPAIR, PUBLIC_KEY, PARAMETERS, 1):
        for values in [
            {},
            {"priv": PRIVATE},
            {"pub": public},
            {"priv": PRIVATE, "pub": public},
            {"priv": PRIVATE, "pub": OTHER},
            {"priv": PRIVATE, "group": "anything"},
            {"priv": PRIVATE[1:]},
            {"priv": 5},
            {"pub": public + b"\0"},
            {"priv": PRIVATE, "pub": b""},
            {"encoded_pub_key": public},
        ]:
            if selection != PUBLIC_KEY or "pub" in values:
                same(lambda x, s=selection, v=values: portrait(x.key(name, s, **v)))


@pytest.mark.parametrize("values", [{}, {"priv": PRIVATE}, {"encoded_pub_key": OTHER}])
def test_a_public_key_is_not_imported_without_its_public_half(ours, name, values):
    """Stock refuses these too, but from 3.6 crashes on the second."""
    with pytest.raises(
        Refused, match=f"no {name} public key given" if release() >= (3, 6) else None
    ):
        ours.key(name, PUBLIC_KEY, **values)


def test_a_key_without_halves(same, name):
    for make in (lambda x: x.parameters(name), lambda x: with_parameters_of(x.generate(name))):
        same(lambda x, make=make: make(x).get("bits", INTEGER))
        assert same(lambda x, make=make: make(x).passes("public_check")) is False
        same(lambda x, make=make: portrait(make(x).set(encoded_pub_key=OTHER)))


@pytest.mark.parametrize("form", ["DER", "PEM", "TEXT"])
def test_every_way_to_write(same, name, form):
    written = [
        same(lambda x, s=s, t=t, v=v: x.key(name, **v).encode(s, form, t))
        for s in (KEYPAIR, PUBLIC_KEY, 1, 2)
        for t in STRUCTURES
        for v in ({"priv": PRIVATE}, {"pub": OTHER})
    ]
    assert len(set(written) - {Refused}) >= 3


def test_an_encrypted_file_is_read_by_stock(ours, stock, stock_cli, name):
    file = ours.key(name, priv=PRIVATE).encode(KEYPAIR, "PEM", "EncryptedPrivateKeyInfo", "sesame")
    read = stock_cli("pkey -passin pass:sesame -outform DER", file).out
    assert read == stock.key(name, priv=PRIVATE).der(private=True)


def private_file(name, private=PRIVATE, version=0, parameters=b"", inner=b"", more=b""):
    algorithm = der.element(0x30, OIDS[name] + parameters)
    key = der.element(4, der.element(4, private) + inner)
    return der.element(0x30, bytes([2, 1, version]) + algorithm + key + more)


def public_file(name, public=OTHER, unused=0, parameters=b""):
    algorithm = der.element(0x30, OIDS[name] + parameters)
    return der.element(0x30, algorithm + der.element(3, bytes([unused]) + public))


def test_plain_and_odd_files(same, name):
    half = [der.element(0x81, b"\0" + x) for x in (PUBLIC_OF[name](PRIVATE), OTHER)]
    files = [private_file(name, version=1, more=each) for each in half]
    files += [private_file(name, private) for private in (PRIVATE, PRIVATE[1:], PRIVATE + b"\0")]
    files += [private_file(name, version=1), private_file(name, more=b"\xa0\0")]
    files += [private_file(name, parameters=b"\5\0"), private_file(name, inner=b"\0")]
    files += [public_file(name), public_file(name, OTHER[1:]), public_file(name, unused=1)]
    files += [public_file(name, parameters=b"\5\0"), public_file(name) + b"more"]
    seen = [same(lambda x, file=file: portrait(x.decode(file))) for file in files]
    assert 3 < seen.count(Refused) < len(files) - 3


def test_a_private_key_from_a_file_is_ours(ours, name):
    for reader, read in readers_of(name)["pkcs8"].items():
        key = read(ours, private_file(name))
        assert (key.provider, key.get("pub")) == ("fastec", PUBLIC_OF[name](PRIVATE)), reader
