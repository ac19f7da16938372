"""`fastec config --groups` puts groups ahead of the base's, and takes none away."""

import re

import pytest
from harness import OWN_HYBRID, STANDARD_HYBRID, release, since
from reports import offered, passes, refusal
from tls_peers import handshake, key_shares, make_certificate


@pytest.fixture
def with_groups(fastec, save):
    """Saves the config as fastec.cnf, whatever the warnings."""

    def write(groups, base, form=""):
        result = fastec(f"config {form} --groups '{groups}' --base {base}")
        assert result.code == 0, result.err
        return save("fastec.cnf", result.text)

    return write


@pytest.mark.parametrize("base", ["none", "fedora"])
@pytest.mark.parametrize(
    "typed",
    ["P-256,EAC331", "secp256r1:eac331", " p-256 , Eac331, ", "prime256v1 EAC331\nP-256\r\n"],
)
def test_a_list_as_people_type_it(fastec, with_groups, fedora, typed, base):
    stock = offered(fastec(f"check {fedora if base == 'fedora' else 'stock.cnf'}"))
    with_groups(typed, fedora if base == "fedora" else "none")
    rest = [name for name in stock if name != "secp256r1"]
    assert offered(passes(fastec("check fastec.cnf"))) == ["secp256r1", "EAC331", *rest]


def test_the_drop_in_form_takes_standard_groups_only(fastec, printed, fedora):
    printed(f"--drop-in --groups x448 --base {fedora}")
    assert offered(passes(fastec("check fastec.cnf")))[:2] == ["x448", "secp384r1"]
    assert "--drop-in leaves" in refusal(fastec("config --drop-in --groups X25519,GLS254"))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("X25519,GLS245", "no TLS group GLS245"),
        ("", "names no group"),
        (" , ", "names no group"),
        ("DEFAULT", "no TLS group DEFAULT"),
        ("?absent", "plain names"),
        ("*X25519/P-256", "plain names"),
        ("$ENV::HOME", "no TLS group $ENV"),
        ("X25519\nMinProtocol=None", "no TLS group MinProtocol=None"),
        ("X25519#", "no TLS group X25519#"),
        pytest.param("X" * 5000, "no TLS group XXX", id="long"),
    ],
)
def test_a_bad_list_is_refused(fastec, typed, cause):
    assert cause in refusal(fastec(f"config --base none --groups '{typed}'"))


def test_a_group_that_would_not_be_offered_is_refused(fastec, fedora):
    (fedora.parent / "policy.config").write_text("MaxProtocol = TLSv1.2\n")
    assert "will not offer GLS254" in refusal(fastec(f"config --groups GLS254 --base {fedora}"))
    if release() < (3, 5):
        assert "OpenSSL 3.5" in refusal(fastec("config --base none --groups SecP256r1MLKEM768"))


def test_the_drop_in_form_takes_the_standard_hybrid(fastec, with_groups, debian, stock_cli):
    cli = with_groups(STANDARD_HYBRID, debian, "--drop-in")
    report = passes(fastec("check fastec.cnf")).text
    assert f"{STANDARD_HYBRID} by fastec" in report and "TLS13-KDF by fastec" in report
    assert OWN_HYBRID not in report
    make_certificate(cli)
    assert re.search(r"NamedGroup: .*\(4588\)", handshake(cli, cli))
    for version in ("1.2", "1.3"):
        options = f"-groups X25519:P-384 -tls{version.replace('.', '_')}"
        assert f"New, TLSv{version}" in handshake(cli, stock_cli, options)
    assert "New, TLSv1.3" in handshake(stock_cli, cli)


@since(3, 5)
@pytest.mark.parametrize(
    ("groups", "policy", "shares"),
    [
        ("GLS254", "DEFAULT", [0xFE70, 0x11EC, 29]),
        ("P-384,X25519", "DEFAULT", [24, 29, 0x11EC]),
        (OWN_HYBRID, "P-384:X25519", [0xFE73, 24]),
        ("GLS254", "*P-256:*P-384:*X25519:*X448", [23, 24, 29, 30]),
    ],
)
def test_the_base_keeps_its_key_shares(with_groups, fedora, groups, policy, shares):
    (fedora.parent / "policy.config").write_text(f"Groups = {policy}\n")
    assert key_shares(with_groups(groups, fedora)) == shares


@since(3, 5)
@pytest.mark.parametrize(("group", "code"), [("GLS254", 0xFE70), ("X25519", 29)])
def test_a_classical_group_leaves_stock_peers_post_quantum(
    fastec, with_groups, debian, stock_cli, group, code
):
    warning = f"warning: {group} comes before a post-quantum group".lower()
    assert warning in fastec(f"config --groups {group} --base {debian}").err.lower()
    cli = with_groups(group, debian)
    assert warning in passes(fastec("check fastec.cnf")).text.lower()
    make_certificate(cli)
    assert re.search(rf"NamedGroup: .*\({code}\)", handshake(cli, cli))
    assert "X25519MLKEM768" in handshake(cli, stock_cli)
    assert "X25519MLKEM768" in handshake(stock_cli, cli)
