"""The `openssl` command does with DSA keys just what it does without fastec."""

import re

import pytest
from harness import needs_tables
from harness.cli import Cli
from harness.libcrypto import PARAMETERS, Library


@pytest.fixture(scope="module")
def parameters():
    stock = Library()
    yield stock.parameters("DSA", pbits=2048, qbits=256).encode(PARAMETERS, "PEM", None)
    stock.close()


@pytest.fixture
def cli(tmp_path, config, order, parameters):
    """With a domain in domain.pem, and a.key, a.pub and a.crt in it."""
    (tmp_path / "domain.pem").write_bytes(parameters)
    (tmp_path / "data").write_bytes(bytes(32))
    cli = Cli(tmp_path, config(order))
    cli("genpkey -paramfile domain.pem -out a.key")
    cli("pkey -in a.key -pubout -out a.pub")
    cli("req -x509 -key a.key -subj /CN=a -out a.crt -addext basicConstraints=CA:true")
    return cli


def test_generated_files_have_stocks_form(cli, stock_cli):
    for command in [
        "gendsa domain.pem",
        "genpkey -paramfile domain.pem -aes128 -pass pass:secret",
        "dsaparam -in domain.pem -noout -genkey",
    ]:
        ours, theirs = cli(command), stock_cli(command)
        assert ours.out.splitlines()[0] == theirs.out.splitlines()[0]
        assert "is valid" in stock_cli("pkey -check -noout -passin pass:secret", ours.out).text

    command = "genpkey -genparam -algorithm DSA -pkeyopt pbits:1024 -pkeyopt gindex:1 -text"
    ours, theirs = (re.findall(r"(?m)^(\w+):", each(command).text) for each in (cli, stock_cli))
    assert ours == theirs and "gindex" in ours


def test_commands_without_randomness_print_the_same(cli, stock_cli):
    for command in [
        "dsaparam -in domain.pem -text",
        "pkeyparam -in domain.pem -text",
        "pkey -in a.key -text -traditional",
        "pkey -pubin -in a.pub -text -pubcheck",
        "dsa -in a.key -text -modulus",
        "dsa -in a.key -pubout -outform DER",
        "pkcs8 -topk8 -nocrypt -in a.key",
        "x509 -in a.crt -text -pubkey",
        "verify -check_ss_sig -CAfile a.crt a.crt",
    ]:
        assert cli(command).out == stock_cli(command).out, command


def test_signatures_pass_both_ways(cli, stock_cli):
    for sign, verify in [
        ("dgst -sign a.key -out sig data", "dgst -verify a.pub -signature sig data"),
        (
            "pkeyutl -sign -inkey a.key -in data -out sig",
            "pkeyutl -verify -pubin -inkey a.pub -in data -sigfile sig",
        ),
        (
            "cms -sign -signer a.crt -inkey a.key -in data -out sig",
            "cms -verify -CAfile a.crt -in sig",
        ),
        ("req -new -key a.key -subj /CN=b -out sig", "req -verify -noout -in sig"),
        (
            "req -x509 -key a.key -subj /CN=b -CA a.crt -CAkey a.key -out sig",
            "verify -CAfile a.crt sig",
        ),
    ]:
        assert "sign DSA forwarded" in cli(sign).trace
        stock_cli(verify)
        stock_cli(sign)
        assert "verify DSA forwarded" in cli(verify).trace
    for one, other in [(cli, stock_cli), (stock_cli, cli)]:
        bundle = one("pkcs12 -export -inkey a.key -in a.crt -passout pass:x").out
        assert one("pkey -in a.key").text in other("pkcs12 -passin pass:x -noenc", bundle).text


@needs_tables
def test_a_busy_authority_signs_natively(cli, stock_cli, authority, tmp_path):
    authority(stock_cli, "ED25519")
    (tmp_path / "index.attr").write_text("unique_subject = no\n")
    command = "ca -config ca.cnf -batch -notext -cert a.crt -keyfile a.key -infiles"
    lines = [line for line in cli(command + " leaf.csr" * 48).trace if line.startswith("sign")]
    assert (lines[0], lines[-1]) == ("sign DSA forwarded", "sign DSA native")
    stock_cli("verify -CAfile a.crt 02.pem 31.pem")


@needs_tables
def test_speed(tmp_path, config):
    """It verifies the last signature that it made."""
    result = Cli(tmp_path, config())("speed -seconds 1 dsa2048")
    assert {"sign DSA native", "verify DSA forwarded"} <= set(result.trace)
    assert "fail" not in result.err


def test_a_deterministic_signature_is_so_in_the_default_context(cli):
    first, second = (cli("dgst -sha256 -sigopt nonce-type:1 -sign a.key data") for _ in range(2))
    assert first.out == second.out and first.trace == ["sign DSA native"]
