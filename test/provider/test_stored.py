"""Files that released versions wrote. Users hold such files, so every later version must read them:
add a folder to test/data/stored for a new format, and never change one that is there."""

import shutil

import pytest
from harness import EXCHANGES, ROOT, SCHNORR, der

STORED = ROOT / "test/data/stored"
SIGNERS = [SCHNORR, "P-384", "DSA"]


@pytest.fixture(autouse=True, params=sorted(path.name for path in STORED.iterdir()))
def version(request, tmp_path):
    shutil.copytree(STORED / request.param, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("name", [*EXCHANGES, *SIGNERS])
def test_keys(cli, tmp_path, name):
    private, public = ((tmp_path / f"{name}.{end}").read_bytes() for end in ("key", "pub"))
    assert cli(f"pkey -in {name}.key").out == private
    assert cli(f"pkey -in {name}.encrypted -passin pass:stored").out == private
    assert cli(f"pkey -in {name}.key -pubout").out == public
    assert cli(f"pkey -pubin -in {name}.pub").out == public


@pytest.mark.parametrize("name", [*EXCHANGES, *SIGNERS])
def test_certificates(cli, tmp_path, name):
    result = cli(f"verify -no_check_time -check_ss_sig -CAfile {SCHNORR}.crt {name}.crt")
    assert f"verify {SCHNORR} native" in result.trace
    assert cli(f"x509 -in {name}.crt -noout -pubkey").out == (tmp_path / f"{name}.pub").read_bytes()


@pytest.mark.parametrize("name", SIGNERS)
def test_signatures(cli, stock_cli, name):
    command = f"dgst -sha256 -verify {name}.pub -signature {name}.sig"
    assert cli(f"{command} message").trace[-1].startswith("verify")
    cli.fails(command, b"another message")
    if name != SCHNORR:
        stock_cli(f"{command} message")


@pytest.mark.parametrize("name", EXCHANGES)
def test_secrets(ours, tmp_path, name):
    def stored(end):
        return bytes.fromhex((tmp_path / f"{name}.{end}").read_text())

    key = ours.decode(der.from_pem((tmp_path / f"{name}.key").read_text()))
    assert key.decapsulate(stored("ciphertext")) == stored("encapsulated")
    assert key.derive(ours.key(name, pub=stored("ciphertext"))) == stored("derived")
