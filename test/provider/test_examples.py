"""Everything in examples/ does what it says."""

import re

import pytest
from harness import BUILD, EXCHANGES, ROOT
from harness.cli import Cli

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


@pytest.mark.system
@pytest.mark.slow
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
