"""A program on OpenSSL 1.1.1 may inherit OPENSSL_CONF, and must keep the base's TLS policy."""

import subprocess

import pytest
from harness import BUILD, COMMAND, ROOT

pytestmark = pytest.mark.other_openssl

PREFIX = BUILD / "openssl-1.1.1"
CIPHER = "ECDHE-ECDSA-AES256-GCM-SHA384"
POLICY = f"Groups = P-384\nCipherString = {CIPHER}\n"
TLS = "ssl_conf = ssl\n[ssl]\nsystem_default = tls\n[tls]\n"
PLAIN = f"openssl_conf = init\n[init]\n{TLS}{POLICY}"


@pytest.fixture(scope="module")
def ciphers():
    subprocess.run([ROOT / "tools" / "setup", "openssl", PREFIX, "1.1.1"], check=True)
    return f"{PREFIX}/bin/openssl ciphers -s -tls1_2"


@pytest.fixture(params=["plain", "marked", "included", "debian", "fedora", "ours"])
def base(request, tmp_path, debian, fedora):
    policy = fedora.parent / "policy.config"
    policy.write_text(POLICY)
    (tmp_path / "plain.cnf").write_text(PLAIN)
    ours = (ROOT / "test" / "command" / "stored" / "0.2.0-drop-in.cnf").read_text()
    text = {
        "plain": PLAIN,
        "marked": f"\ufeff{PLAIN}",
        "included": f".include {tmp_path}/plain.cnf\n",
        "debian": f"{debian.read_text()}\n[openssl_init]\n{TLS}.include {policy}\n",
        "fedora": fedora.read_text(),
        "ours": ours.replace("@BASE@", str(debian)) + f"[openssl_init]\n{TLS}{POLICY}",
    }[request.param]
    (tmp_path / "base.cnf").write_text(text)
    return "--base base.cnf"


@pytest.mark.parametrize("form", ["--drop-in", "--insist", "--groups GLS254", "--groups X25519"])
def test_config(fastec, save, ciphers, base, form):
    cli = save("fastec.cnf", fastec(f"config {form} {base}").text)
    assert cli(ciphers, program="env").text == f"{CIPHER}\n"


def test_run(stock_cli, ciphers, base):
    assert stock_cli(f"run {base} {ciphers}", program=COMMAND).text == f"{CIPHER}\n"
