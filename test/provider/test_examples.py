"""Everything in examples/ does what it says."""

import re

import pytest
from harness import BUILD, EXCHANGES, HYBRID, OPENSSL, ROOT, release
from harness.cli import Cli
from harness.servers import free_port, serve

EXAMPLES = ROOT / "examples"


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
