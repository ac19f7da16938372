"""GLS254, EAC331 and EAC358 as exchanges and as KEMs."""

import hashlib

import pytest
from harness import BACKENDS, EXCHANGES, der, since, vectors
from harness.cli import Cli
from harness.libcrypto import INTEGER, PUBLIC_KEY, Refused, c, check, params

pytestmark = pytest.mark.parametrize("name", EXCHANGES)
unhex = bytes.fromhex
CAUSE = "wrong length|not canonical|not on the curve|wrong subgroup"
CAUSES = {
    "short": "wrong length",
    "long": "wrong length",
    "unreduced x": "not canonical",
    "x + p": "not canonical",
    "order 2r": "wrong subgroup",
    "on the twist": "not on the curve",
    "off the curve": "not on the curve",
}


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.slow
def test_vectors_through_the_command_line(tmp_path, config, name, backend):
    cli = Cli(tmp_path, config(backend=backend))
    for case in vectors(name)["exchanges"]:
        (tmp_path / "key").write_bytes(der.private_key(name, unhex(case["private"])))
        (tmp_path / "peer").write_bytes(der.public_key(name, unhex(case["peer"])))
        shared = cli("pkeyutl -derive -inkey key -keyform DER -peerkey peer -peerform DER")
        assert (shared.out.hex(), shared.trace) == (case["shared"], [f"derive {name} native"])
        public = cli("pkey -in key -inform DER -pubout -outform DER").out
        assert public == der.public_key(name, unhex(case["public"]))


def test_fresh_keys_agree(ours, name):
    a, b = ours.generate(name), ours.generate(name)
    assert a.provider == "fastec" and not a.equals(b)
    assert a.derive(b) == b.derive(a) == a.exchange(b).copy().derive() != a.derive(a)
    assert a.get("security-bits", INTEGER) == 128


def test_bad_public_keys_are_refused_at_every_entrance(ours, name):
    own = ours.generate(name)
    before = own.export()
    for label, text in vectors(name)["refused_public_keys"].items():
        bad = unhex(text)
        for enter in [
            lambda bad=bad: ours.key(name, PUBLIC_KEY, pub=bad),
            lambda bad=bad: own.set(encoded_pub_key=bad),
            lambda bad=bad: ours.decode(der.public_key(name, bad)),
            lambda bad=bad: own.decapsulate(bad or b"\0"),
        ]:
            with pytest.raises(Refused, match=CAUSES.get(label, CAUSE)):
                enter()
    assert own.export() == before


def test_bad_private_keys_are_refused(ours, name):
    for text in vectors(name)["refused_private_keys"]:
        with pytest.raises(Refused, match="zero or out of range"):
            ours.key(name, priv=unhex(text))
    for length in (0, 31, 33):
        with pytest.raises(Refused, match="private key: wrong length"):
            ours.key(name, priv=b"\1" * length)
    mine, other = ours.generate(name).export(), ours.generate(name).export()
    assert ours.key(name, **mine).export() == mine
    with pytest.raises(Refused, match="not that of the private key"):
        ours.key(name, priv=mine["priv"], pub=other["pub"])


def test_a_peer_of_another_type_is_refused(ours, name):
    key = ours.generate(name)
    others = [ours.generate(other) for other in [*EXCHANGES, "GLS254-SCHNORR"] if other != name]
    for peer in [*others, ours.generate("X25519"), ours.generate("EC", group="P-256")]:
        with pytest.raises(Refused, match="."):
            key.derive(peer)


def test_missing_halves_and_short_buffers_are_refused(ours, name):
    key = ours.generate(name)
    public, empty = ours.key(name, PUBLIC_KEY, pub=key.get("pub")), ours.parameters(name)
    ciphertext, _ = key.encapsulate()
    for cause, call in [
        ("no private half", lambda: public.derive(key)),
        ("no private half", lambda: public.decapsulate(ciphertext)),
        ("no public half", lambda: key.exchange(empty, validate=False).derive()),
        ("no public half", lambda: empty.encapsulate()),
        ("no peer", lambda: key.context("derive").derive()),
        ("too small", lambda: key.derive(key, size=len(key.derive(key)) - 1)),
        ("too small", lambda: key.encapsulate(size=len(ciphertext) - 1)),
        ("too small", lambda: key.encapsulate(size=len(ciphertext), secret_size=31)),
        ("too small", lambda: key.decapsulate(ciphertext, size=31)),
        ("only group", lambda: ours.generate(name, group="X25519")),
        ("ikme", lambda: check(c.EVP_PKEY_encapsulate_init(key.context(), params({"ikme": b"x"})))),
    ]:
        with pytest.raises(Refused, match=cause):
            call()


def test_a_new_share_replaces_the_whole_key(ours, name):
    key, other = ours.generate(name), ours.generate(name)
    assert key.copy().export() == key.export()
    assert key.set(encoded_pub_key=other.get("pub")).export() == {"pub": other.get("pub")}
    assert key.equals(other)


def test_keys_are_the_generators_bytes_and_fail_with_it(ours, name):
    ours.fix_randomness(bytes(range(32)))
    key = ours.generate(name)
    assert key.get("priv") == bytes(range(32))
    for call in (lambda: ours.generate(name), key.encapsulate):
        with pytest.raises(Refused, match="random generator failed"):
            call()


def test_kem_vector(ours, name):
    case = vectors(name)["kem"]
    key = ours.key(name, priv=unhex(case["private"]))
    assert key.decapsulate(unhex(case["ciphertext"])).hex() == case["secret"]


def test_encapsulation_hashes_the_exchange(ours, trace, name):
    key = ours.generate(name)
    ciphertext, secret = key.encapsulate()
    assert f"encapsulate {name} native" in trace()
    output = key.derive(ours.key(name, PUBLIC_KEY, pub=ciphertext))
    hashed = f"{name}/v1/kem".encode() + output + ciphertext + key.get("pub")
    assert secret == hashlib.sha256(hashed).digest() == key.decapsulate(ciphertext)
    assert key.encapsulate()[0] != ciphertext


@since(3, 5)
def test_pkeyutl_encapsulates(cli, tmp_path, name):
    cli(f"genpkey -algorithm {name} -out key")
    cli("pkey -in key -pubout -out pub")
    cli("pkeyutl -encap -pubin -inkey pub -out ciphertext -secret sent")
    assert cli("pkeyutl -decap -inkey key -in ciphertext -secret got").trace == [
        f"decapsulate {name} native"
    ]
    assert (tmp_path / "sent").read_bytes() == (tmp_path / "got").read_bytes() != b""
