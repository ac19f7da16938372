"""Key files and configs as people and their editors really save them, and input that is too big."""

import codecs

import pytest
from harness import EXCHANGES, SCHNORR, der
from harness.cli import Cli
from harness.libcrypto import Refused, c, check, output, params

NAMES = [*EXCHANGES, SCHNORR]


def rewrapped(pem, width):
    first, *body, last = pem.splitlines()
    text = b"".join(body)
    return b"\n".join(
        [first, *(text[i : i + width] for i in range(0, len(text), width)), last, b""]
    )


# Whether OpenSSL reads the form, where every release agrees; and the form, from a key and a
# certificate.
FORMS = {
    "CRLF": (True, lambda key, _: key.replace(b"\n", b"\r\n")),
    "byte-order mark": (True, lambda key, _: codecs.BOM_UTF8 + key),
    "text above": (True, lambda key, _: b"Bag Attributes\n    friendlyName: \xc3\xa9\n\n" + key),
    "text below": (True, lambda key, _: key + b"\n\nRegards\n"),
    "no final newline": (True, lambda key, _: key.rstrip()),
    "certificate first": (True, lambda key, certificate: certificate + key),
    "certificate last": (True, lambda key, certificate: key + certificate),
    "trailing spaces": (True, lambda key, _: key.replace(b"\n", b"  \n")),
    "lines of 76": (True, lambda key, _: rewrapped(key, 76)),
    "one long line": (True, lambda key, _: rewrapped(key, 999)),
    "indented": (None, lambda key, _: b"  " + key.replace(b"\n", b"\n  ")),
    "double spacing": (None, lambda key, _: key.replace(b"\n", b"\n\n")),
    "CR alone": (False, lambda key, _: key.replace(b"\n", b"\r")),
    "UTF-16": (False, lambda key, _: key.decode().encode("utf-16")),
    "no last line": (False, lambda key, _: key[: key.index(b"-----END")]),
}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("half", ["private", "public", "encrypted"])
def test_key_files_fare_as_for_x25519(cli, tmp_path, name, half):
    cli.self_signed("site", SCHNORR)
    certificate = (tmp_path / "site.crt").read_bytes()
    write = {"private": "", "public": "-pubout", "encrypted": "-aes128 -passout pass:sesame"}[half]
    read = "pkey -in saved -pubout " + ("-pubin" if half == "public" else "-passin pass:sesame")

    def verdicts(algorithm):
        key = cli(f"genpkey -algorithm {algorithm}").out
        file, public = cli(f"pkey {write}", key).out, cli("pkey -pubout", key).out
        for form, (_, save) in FORMS.items():
            (tmp_path / "saved").write_bytes(save(file, certificate))
            result = cli.attempt(read)
            # From 3.2, a certificate may stand in for a public key.
            assert result.out in (public, b"") or (half, form) == ("public", "certificate first")
            yield form, result.code == 0

    ours = dict(verdicts(name))
    assert ours == dict(verdicts("X25519"))
    assert {form: ok for form, ok in ours.items() if FORMS[form][0] not in (ok, None)} == {}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.rstrip(),
        lambda text: text.replace(" = ", "\t=\t").replace("\n", "  # why\n"),
        lambda text: text.replace("portable", '"portable"'),
    ],
    ids=["CRLF", "byte-order mark", "no final newline", "tabs and comments", "quotes"],
)
def test_configs(tmp_path, config, save):
    path = config(method="atomic", backend="portable")
    path.write_bytes(save(path.read_text()).encode())
    text = Cli(tmp_path, path)("list -providers -verbose").text
    assert "GLS254 portable" in text and "method: atomic" in text


@pytest.mark.parametrize("name", NAMES)
def test_a_key_file_may_have_4096_bytes(ours, name):
    def padded(size):
        for length in range(size - 200, size):
            value = der.element(0x31, der.element(4, bytes(length)))
            attributes = der.element(0xA0, der.sequence(der.oid("1.2.3"), value))
            if len(file := der.private_key(name, bytes(range(32)), extra=attributes)) == size:
                return file

    assert ours.decode(padded(4096)).get("priv") == bytes(range(32))
    for file in (padded(4097), der.public_key(name, bytes(1 << 20))):
        with pytest.raises(Refused, match="more than 4096 bytes"):
            ours.decode(file)


def test_other_huge_input_is_refused(ours):
    huge, exchange, signer = bytes(1 << 24), ours.generate("GLS254"), ours.generate(SCHNORR)
    for call in [
        lambda: ours.key("GLS254", pub=huge),
        lambda: ours.key("EAC331", priv=huge),
        lambda: exchange.set(encoded_pub_key=huge),
        lambda: exchange.decapsulate(huge),
    ]:
        with pytest.raises(Refused, match="wrong length"):
            call()
    assert not signer.verify(huge, b"message")


@pytest.mark.parametrize("name", ["xoflen", "size"])
def test_a_digest_cannot_be_stretched_past_its_buffer(ours, name):
    key = ours.generate("EC", group="P-384")
    with pytest.raises(Refused):
        md = key.begin("Sign", "SHAKE256")
        check(c.EVP_MD_CTX_set_params(md, params({name: 4096})))
        output(lambda out, n: c.EVP_DigestSign(md, out, n, b"m", 1))
