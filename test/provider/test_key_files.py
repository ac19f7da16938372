"""PEM, DER and text for the raw key types."""

import pytest
from harness import EXCHANGES, SCHNORR, der, vectors
from harness.libcrypto import KEYPAIR, Refused

pytestmark = pytest.mark.parametrize("name", [*EXCHANGES, SCHNORR])
PRIVATE = bytes(range(1, 33))


def test_vectors(cli, name):
    case = vectors(name)["key_files"]
    private, public = case["private_pem"], case["public_pem"]
    assert der.from_pem(private) == der.private_key(name, bytes.fromhex(case["private"]))
    assert cli("pkey", private.encode()).text == private
    assert cli("pkey -pubout", private.encode()).text == public
    assert cli("pkey -pubin", public.encode()).text == public
    assert cli("pkey -outform DER", private.encode()).out == der.from_pem(private)


def test_text_and_checks(cli, ours, name):
    key = ours.key(name, priv=PRIVATE)
    private, public = key.der(private=True), key.der()
    text = cli("pkey -inform DER -noout -text", private).text
    assert "".join(text.split()) == (
        f"{name}Private-Key:priv:{PRIVATE.hex(':')}pub:{key.get('pub').hex(':')}"
    )
    text = cli("pkey -inform DER -noout -text_pub", private).text
    assert "".join(text.split()) == f"{name}Public-Key:pub:{key.get('pub').hex(':')}"
    assert "is valid" in cli("pkey -inform DER -noout -check", private).text
    assert "is valid" in cli("pkey -inform DER -noout -pubin -pubcheck", public).text
    assert not ours.decode(public).passes("private_check")


@pytest.mark.parametrize(
    "command",
    [
        "pkey -in key -aes256 -passout pass:sesame",
        "pkcs8 -topk8 -in key -passout pass:sesame",
        "genpkey -algorithm {name} -aes128 -pass pass:sesame",
    ],
)
def test_encrypted_keys(cli, tmp_path, name, command):
    cli(f"genpkey -algorithm {name} -out key")
    encrypted = cli(command.format(name=name)).out
    assert encrypted.startswith(b"-----BEGIN ENCRYPTED PRIVATE KEY-----")
    assert der.oid(der.OIDS[name]) not in der.from_pem(encrypted.decode())
    plain = cli("pkey -passin pass:sesame", encrypted).text
    assert der.oid(der.OIDS[name]) in der.from_pem(plain)
    assert "genpkey" in command or plain == (tmp_path / "key").read_text()
    assert cli.fails("pkey -passin pass:barley", encrypted).out == b""


def test_an_unusable_cipher_writes_nothing(cli, name):
    key = cli(f"genpkey -algorithm {name}").out
    assert cli.fails("pkey -rc4 -passout pass:sesame", key).out == b""


def test_malformed_files_are_refused(ours, name):
    public, null = ours.key(name, priv=PRIVATE).get("pub"), b"\5\0"
    for cause, file in [
        ("takes no parameters", der.public_key(name, public, parameters=null)),
        ("takes no parameters", der.private_key(name, PRIVATE, parameters=null)),
        ("unused bits", der.public_key(name, public, unused=1)),
        ("exactly one BIT STRING", der.public_key(name, public, extra=null)),
        ("exactly one OCTET STRING", der.private_key(name, PRIVATE, inner_extra=b"\0")),
        ("not a PrivateKeyInfo", der.private_key(name, PRIVATE, extra=null)),
        ("wrong length", der.private_key(name, PRIVATE[1:])),
        ("wrong length", der.private_key(name, PRIVATE + b"\0")),
    ]:
        with pytest.raises(Refused, match=cause):
            ours.decode(file)


def test_every_truncation_is_refused(ours, name):
    key = ours.key(name, priv=PRIVATE)
    for file in (key.der(), key.der(private=True)):
        assert ours.decode(file).equals(key)
        for length in range(len(file)):
            with pytest.raises(Refused):
                ours.decode(file[:length])


def test_envelopes_fare_as_for_x25519(ours, name):
    usage = der.sequence(der.oid("2.5.29.15"), der.element(0x31, der.element(3, b"\3\x08")))

    def accepted(algorithm, **envelope):
        try:
            file = der.private_key(algorithm, PRIVATE, **envelope)
            return ours.decode(file, "PrivateKeyInfo", KEYPAIR).der(private=True) is not None
        except Refused:
            return False

    assert accepted(name, extra=der.element(0xA0, usage))
    for envelope in [{"version": 1}, {"version": 2}, {"extra": der.element(0x81, bytes(33))}]:
        assert accepted(name, **envelope) == accepted("X25519", **envelope)


def test_stock_openssl_cannot_read_them(ours, stock, name):
    with pytest.raises(Refused):
        stock.decode(ours.generate(name).der())
