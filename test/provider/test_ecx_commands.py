"""The `openssl` command does with X25519 and Ed25519 keys just what it does without fastec."""

import pytest
from harness import ECX
from harness.cli import Cli


@pytest.fixture
def cli(tmp_path, config, order):
    return Cli(tmp_path, config(order, accelerate=",".join(ECX)))


@pytest.mark.parametrize("name", ECX)
def test_key_files(cli, stock_cli, name):
    assert cli(f"genpkey -algorithm {name} -out a.key").trace == [f"keygen {name} native"]
    stock_cli("pkey -in a.key -pubout -out a.pub")
    cli("pkey -in a.key -aes128 -passout pass:sesame -out a.enc")
    for command in [
        "pkey -in a.key -text -check",
        "pkey -in a.key -text_pub -pubout",
        "pkey -in a.key -outform DER",
        "pkey -in a.enc -passin pass:sesame",
        "pkey -pubin -in a.pub -text -pubcheck",
        "pkcs8 -topk8 -nocrypt -in a.key",
        "storeutl -text a.key",
    ]:
        assert cli(command).out == stock_cli(command).out, command


def test_exchange_and_signature(cli, stock_cli, tmp_path):
    (tmp_path / "message").write_text("message")
    for name in ECX:
        stock_cli(f"genpkey -algorithm {name} -out {name}.key")
        stock_cli(f"pkey -in {name}.key -pubout -out {name}.pub")
    stock_cli("pkeyutl -sign -rawin -in message -inkey ED25519.key -out signature")
    for line, command in {
        "derive X25519": "-derive -inkey X25519.key -peerkey X25519.pub",
        "sign ED25519": "-sign -rawin -in message -inkey ED25519.key",
        "verify ED25519": "-verify -rawin -in message -pubin -inkey ED25519.pub -sigfile signature",
    }.items():
        ours = cli(f"pkeyutl {command}")
        assert (ours.out, ours.trace) == (stock_cli(f"pkeyutl {command}").out, [f"{line} native"])


def test_certificates(cli, stock_cli, authority):
    for made in authority(cli, "ED25519"):
        assert "sign ED25519 native" in made.trace and "forwarded" not in made.err
    cli("genpkey -algorithm X25519 -out x.key")
    cli("pkey -in x.key -pubout -out x.pub")
    (cli.folder / "x.ext").write_text("keyUsage = keyAgreement\n")
    cli("x509 -new -subj /CN=x -force_pubkey x.pub -key ca.key -extfile x.ext -out x.crt")
    cli("pkcs12 -export -inkey leaf.key -in by-ca.crt -passout pass: -out leaf.p12")
    for command in [
        "verify -check_ss_sig -CAfile ca.crt by-ca.crt by-x509.crt",
        "x509 -in x.crt -text -pubkey",
        "req -in leaf.csr -verify -text",
        "pkcs12 -in leaf.p12 -passin pass: -noenc",
    ]:
        assert cli(command).out == stock_cli(command).out, command
    assert cli("verify -CAfile ca.crt by-ca.crt").trace == ["verify ED25519 native"]


@pytest.mark.parametrize("options", ["-md sha512", "-md sha512 -noattr"])
def test_cms_signs_where_stock_does(cli, stock_cli, tmp_path, options):
    (tmp_path / "message").write_text("message")
    stock_cli.self_signed("a", "ED25519")
    sign = f"cms -sign -in message -signer a.crt -inkey a.key -nodetach -outform DER {options}"
    ours, theirs = cli.attempt(sign), stock_cli.attempt(sign)
    assert (ours.code, len(ours.out)) == (theirs.code, len(theirs.out))
    if theirs.code == 0:
        verify = "cms -verify -inform DER -CAfile a.crt"
        # Stock 4.0 cannot verify what it has signed without attributes.
        expected = stock_cli.attempt(verify, theirs.out).code
        assert expected == 0 or "-noattr" in options
        for result in (stock_cli.attempt(verify, ours.out), cli.attempt(verify, theirs.out)):
            assert (result.code, result.out) == (expected, b"message")
        assert ours.trace == ["sign ED25519 native"]
