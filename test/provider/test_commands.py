"""The `openssl` command does with ordinary EC keys just what it does without fastec."""

import pytest
from harness import since
from harness.cli import Cli

KINDS = {"secp384r1": "native", "brainpoolP256r1": "native", "secp224r1": "forwarded"}
each_kind = pytest.mark.parametrize("name", KINDS)


@pytest.fixture
def cli(tmp_path, config, order):
    return Cli(tmp_path, config(order))


@each_kind
def test_generated_files_have_stocks_form(cli, stock_cli, name):
    for command in [
        f"genpkey -algorithm EC -pkeyopt ec_paramgen_curve:{name}",
        f"genpkey -algorithm EC -pkeyopt group:{name} -pkeyopt ec_param_enc:explicit",
        f"genpkey -algorithm EC -pkeyopt group:{name} -pkeyopt point-format:compressed",
        f"ecparam -name {name} -genkey -noout",
        f"ecparam -name {name} -genkey -noout -conv_form hybrid -param_enc explicit -no_seed",
    ]:
        ours, theirs = cli(command), stock_cli(command)
        assert ours.trace[0].startswith(f"keygen EC {name}")
        assert len(ours.out) == len(theirs.out), command
        assert ours.out.splitlines()[0] == theirs.out.splitlines()[0]
        assert "is valid" in stock_cli("pkey -check -noout", ours.out).text


@each_kind
def test_commands_without_randomness_print_the_same(cli, stock_cli, name):
    stock_cli.self_signed("a", name)
    stock_cli.self_signed("b", name)
    stock_cli("pkey -in b.key -pubout -out b.pub")
    for command in [
        f"ecparam -name {name} -text -check",
        f"ecparam -name {name} -param_enc explicit -text -check_named",
        f"ecparam -name {name} -param_enc explicit -no_seed",
        f"genpkey -genparam -algorithm EC -pkeyopt group:{name} -text",
        "pkey -in a.key -text -check -traditional",
        "pkey -in a.key -pubout -ec_conv_form compressed -ec_param_enc explicit",
        "ec -in a.key -text -check -no_public",
        "ec -in a.key -param_out",
        "pkeyutl -derive -inkey a.key -peerkey b.pub",
        "pkeyutl -derive -inkey a.key -peerkey b.pub -pkeyopt ecdh_cofactor_mode:1",
        "pkeyutl -derive -inkey a.key -peerkey b.pub -pkeyopt kdf-type:X963KDF"
        " -pkeyopt kdf-digest:SHA256 -pkeyopt kdf-outlen:40",
        "x509 -in a.crt -text -pubkey",
        "verify -check_ss_sig -CAfile a.crt a.crt",
        "verify -CAfile b.crt a.crt",
    ]:
        ours, theirs = cli.attempt(command), stock_cli.attempt(command)
        assert (ours.code, ours.out) == (theirs.code, theirs.out), command
        assert (ours.code != 0) == ("b.crt" in command), command


@each_kind
def test_signatures_pass_both_ways(cli, stock_cli, tmp_path, name):
    (tmp_path / "data").write_bytes(bytes(32))
    cli.self_signed("a", name)
    stock_cli("pkey -in a.key -pubout -ec_conv_form compressed -out a.pub")
    stock_cli("ec -in a.key -no_public -param_enc explicit -out bare.key")
    for sign, verify in [
        (
            "dgst -sha384 -sign a.key -out sig data",
            "dgst -sha384 -verify a.pub -signature sig data",
        ),
        ("dgst -sign bare.key -out sig data", "dgst -verify a.pub -signature sig data"),
        (
            "pkeyutl -sign -inkey a.key -in data -out sig",
            "pkeyutl -verify -pubin -inkey a.pub -in data -sigfile sig",
        ),
        (
            "cms -sign -signer a.crt -inkey a.key -in data -out sig",
            "cms -verify -CAfile a.crt -in sig",
        ),
        (
            "smime -sign -signer a.crt -inkey a.key -in data -out sig",
            "smime -verify -CAfile a.crt -in sig",
        ),
    ]:
        assert f"sign ECDSA {name} {KINDS[name]}" in cli(sign).trace
        stock_cli(verify)
        stock_cli(sign)
        assert f"verify ECDSA {name} {KINDS[name]}" in cli(verify).trace


@each_kind
def test_certificates_and_envelopes(cli, stock_cli, authority, name):
    for step in authority(cli, name):
        assert f"sign ECDSA {name} {KINDS[name]}" in step.trace
    stock_cli("req -verify -noout -in leaf.csr")
    stock_cli("verify -check_ss_sig -CAfile ca.crt by-x509.crt by-ca.crt")
    cli(f"req -x509 -newkey ec -pkeyopt group:{name} -noenc -keyout n.key -subj /CN=n -out n.crt")
    stock_cli("verify -check_ss_sig -CAfile n.crt n.crt")
    for one, other in [(cli, stock_cli), (stock_cli, cli)]:
        sealed = one("cms -encrypt -binary -aes128 by-ca.crt", b"secret").out
        assert other("cms -decrypt -inkey leaf.key -recip by-ca.crt", sealed).out == b"secret"
        bundle = one("pkcs12 -export -inkey leaf.key -in by-ca.crt -passout pass:x").out
        assert one("pkey -in leaf.key").text in other("pkcs12 -passin pass:x -noenc", bundle).text


@pytest.mark.parametrize("options", ["-algorithm SM2", "-algorithm EC -pkeyopt group:SM2"])
def test_sm2_keys_can_be_made(cli, stock_cli, options):
    ours, theirs = (each.attempt(f"genpkey {options}") for each in (cli, stock_cli))
    assert (ours.code, len(ours.out)) == (theirs.code, len(theirs.out))
    assert ours.code != 0 or "SM2" in stock_cli("pkey -noout -text", ours.out).text


@pytest.mark.parametrize(
    "algorithm, lines",
    [
        ("ecdsap384", {f"{x} ECDSA secp384r1 native" for x in ("sign", "verify")}),
        ("ecdhp384", {"derive ECDH secp384r1 native"}),
        pytest.param("GLS254", {"decapsulate GLS254 native"}, marks=since(3, 2)),
        pytest.param("GLS254-SCHNORR", {"verify GLS254-SCHNORR native"}, marks=since(3, 2)),
    ],
)
def test_speed(tmp_path, config, algorithm, lines):
    result = Cli(tmp_path, config())(f"speed -elapsed -seconds 1 {algorithm}")
    assert all(f"fastec: {line}" in result.err for line in lines)
    assert "error" not in result.err.lower()
