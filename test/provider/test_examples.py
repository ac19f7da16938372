"""Everything in examples/ does what it says."""

import re

import pytest
from harness import BUILD, EXCHANGES, HYBRID, OPENSSL, ROOT, release
from harness.cli import Cli
from harness.servers import free_port, serve

EXAMPLES = ROOT / "examples"

EC_PROGRAM = """
#include <openssl/ec.h>
#include <openssl/x509.h>

static int signs(const char *curve)
{
    EVP_PKEY *key = EVP_EC_gen(curve);
    X509_REQ *request = X509_REQ_new();

    return X509_REQ_set_pubkey(request, key) && X509_REQ_sign(request, key, EVP_sha256()) > 0;
}

int main(void)
{
    return !(signs("P-384") && signs("P-224"));
}
"""


def under(config, folder):
    cli = Cli(folder, config)
    cli.env["OPENSSL_MODULES"] = str(BUILD)
    return cli


@pytest.mark.parametrize(
    "program, text",
    [
        ("exchange", "both sides hold the same 32-byte secret\n"),
        ("sign", '"pay 10": accepted\n"pay 99": refused\n'),
    ],
    ids=["exchange", "sign"],
)
def test_programs(tmp_path, stock_cli, program, text):
    path = BUILD / "examples" / program
    assert under(EXAMPLES / "fastec.cnf", tmp_path)("", program=path).text == text
    without = stock_cli.attempt("", program=path)
    assert without.code == 1 and "does OPENSSL_CONF load fastec?" in without.err


@pytest.mark.system
def test_a_host_with_its_own_libcrypto(tmp_path, config):
    """The module then runs on another copy of libcrypto, in a child context."""
    cli = Cli(tmp_path, config())
    for program, line in [("sign", "sign GLS254-SCHNORR"), ("exchange", "decapsulate GLS254")]:
        cli(f"{EXAMPLES / program}.c -l:libcrypto.a -o {program}", program="gcc")
        assert f"{line} native" in cli("", program=tmp_path / program).trace
    (tmp_path / "ec.c").write_text(EC_PROGRAM)
    cli("ec.c -l:libcrypto.a -o ec", program="gcc")
    assert cli("", program=tmp_path / "ec").trace == [
        "keygen EC secp384r1 native",
        "sign ECDSA secp384r1 native",
        "keygen EC secp224r1 forwarded",
        "sign ECDSA secp224r1 forwarded",
    ]


def test_the_tls_config(tmp_path, stock_cli):
    text, code = (EXAMPLES / "fastec-tls.cnf").read_text(), "fe70"
    if release() >= (3, 5):
        text, code = text.replace("\nGroups", "\n#").replace("# Groups", "Groups"), "fe73"
        assert f"\nGroups = *{HYBRID}" in text
    (tmp_path / "tls.cnf").write_text(text)
    cli, port = under(tmp_path / "tls.cnf", tmp_path), free_port()
    cli.self_signed("server", "P-256")
    command = f"s_server -accept 127.0.0.1:{port} -www -key server.key -cert server.crt"
    with serve([OPENSSL, *command.split()], port, tmp_path, cli.env) as server:
        connect = f"s_client -connect {server.address} -CAfile server.crt -verify_return_error"
        hello = cli.connect(f"{connect} -trace").text.split("ServerHello")[1]
        assert re.search(rf"NamedGroup: .*\({int(code, 16)}\)", hello)
        stock_cli(f"{connect} -tls1_2")
        stock_cli(f"{connect} -tls1_3")


@pytest.mark.system
def test_quickstart(stock_cli):
    stock_cli.env["FASTEC_BUILD"] = str(BUILD)
    text = stock_cli("", program=EXAMPLES / "quickstart").text
    for line in [
        *(f"{name}: both sides derived the same" for name in EXCHANGES),
        "fastec: sign ECDSA secp384r1 native",
        "stock OpenSSL: Verified OK",
        "fastec: derive GLS254 native",
        "Protocol version: TLSv1.3",
    ]:
        assert line in text
    assert re.search(r"sign +P-384 +[\d.]+ us +stock P-384 +[\d.]+ us +[\d.]+x", text)
