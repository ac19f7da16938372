"""The `fastec` command, and above all what it says about configs that OpenSSL passes in silence."""

import re
import shutil

import pytest
from generate.curve_list import standard_curves
from harness import COMMAND, HYBRID, MODULE, OPENSSL, ROOT, release
from harness.cli import Cli
from harness.servers import free_port, serve

FIRST_GROUP = HYBRID if release() >= (3, 5) else "GLS254"


@pytest.fixture
def fastec(stock_cli):
    return lambda arguments: stock_cli.attempt(arguments, program=COMMAND)


@pytest.fixture
def printed(fastec, tmp_path):
    result = fastec("config")
    assert (result.code, result.err) == (0, "")
    (tmp_path / "good.cnf").write_text(result.text)
    return result.text


def offered(text):
    return re.search(r"^groups offered: (.*)$", text, re.MULTILINE)[1].split()


def test_help_version_and_misuse(fastec):
    assert "fastec check [--key FILE] [CONFIG]" in fastec("--help").text
    assert re.match(
        r"fastec \d+\.\d+\.\d+, on OpenSSL {}\.{}\.".format(*release()), fastec("--version").text
    )
    for arguments in ("", "frobnicate", "config x", "check a b", "check --key", "speed --key x"):
        result = fastec(arguments)
        assert (result.code, result.out) == (2, b"") and "fastec --help" in result.err


def test_the_printed_config_passes_and_keeps_every_standard_group(fastec, printed):
    result = fastec("check good.cnf")
    assert result.code == 0, result.text
    for line in ("is loaded; back ends: GLS254 ", "EAC358 is right", "signing: P-384 by fastec\n"):
        assert line in result.text
    assert all(f"signing: {each.usual_name} by fastec" in result.text for each in standard_curves())
    standard, groups = offered(fastec("check stock.cnf").text), offered(result.text)
    assert groups[0] == FIRST_GROUP
    assert [group for group in groups if not group.startswith("GLS254")] == standard


def test_the_printed_config_serves_both_kinds_of_client(printed, tmp_path, stock_cli):
    cli, port = Cli(tmp_path, tmp_path / "good.cnf"), free_port()
    cli.self_signed("server", "P-256")
    command = f"s_server -accept 127.0.0.1:{port} -www -key server.key -cert server.crt"
    with serve([OPENSSL, *command.split()], port, tmp_path, cli.env) as server:
        connect = f"s_client -connect {server.address} -CAfile server.crt -verify_return_error"
        hello = cli.connect(f"{connect} -trace").text.split("ServerHello")[1]
        code = 0xFE73 if FIRST_GROUP == HYBRID else 0xFE70
        assert re.search(rf"NamedGroup: .*\({code}\)", hello)
        stock_cli(f"{connect} -tls1_2")
        assert ("MLKEM" in stock_cli(f"{connect} -tls1_3").text) == (FIRST_GROUP == HYBRID)


def test_config_names_only_a_module_that_loads(fastec, tmp_path):
    awkward = tmp_path / 'a $b #"c\\'
    awkward.mkdir()
    shutil.copy(MODULE, awkward)
    (tmp_path / "moved.cnf").write_text(fastec(f"config --module '{awkward}/fastec.so'").text)
    assert fastec("check moved.cnf").code == 0
    for path, cause in (("absent.so", "cannot find"), ("moved.cnf", "cannot load")):
        result = fastec(f"config --module {path}")
        assert (result.code, result.out) == (1, b"") and cause in result.err


OWN_SECTION = "[fastec_provider]\n"
MISTAKES = {
    "missing module": (
        r"module = .*",
        "module = /no/fastec.so",
        "/no/fastec.so",
        f"module = {MODULE}",
    ),
    "no default": (
        r"default = default_provider",
        "",
        "default provider is not",
        "default_provider",
    ),
    "unknown group": (r"Groups = ", "Groups = GLS245:", "group GLS245", "remove GLS245"),
    "misspelt option": (r"\[fastec_provider\]", f"{OWN_SECTION}bakend = auto", "bakend", "backend"),
    "bad value": (
        r"\[fastec_provider\]",
        f"{OWN_SECTION}method = fast",
        "method = fast",
        "correct",
    ),
    "wrong CPU": (r"\[fastec_provider\]", f"{OWN_SECTION}backend = pmull", "CPU lacks", "correct"),
    "inactive": (r"(module = .*)\nactivate = 1", r"\1", "does not activate", "activate = 1"),
    "not preferred": (r"default_properties = .*", "", "not preferred", "?provider=fastec"),
    "demanded": (r"= \?provider", "= provider", "shuts out", "question mark"),
    "not named": (r"fastec = fastec_provider", "", "no section", "fastec config"),
    "syntax": (r"\[ssl\]", "[ssl", "line ", "correct"),
    "lost section": (r"\[algorithms\]", "[algorithm]", "stopped part", "correct"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_mistake_is_named_with_its_cure(fastec, printed, tmp_path, mistake):
    pattern, replacement, cause, cure = MISTAKES[mistake]
    text, count = re.subn(pattern, replacement, printed)
    assert count == 1
    (tmp_path / "bad.cnf").write_text(text)
    result = fastec("check bad.cnf")
    first = re.search(r"^PROBLEM: (.*)\n  cure: (.*)$", result.text, re.MULTILINE)
    assert result.code == 1 and cause in first[1] and cure in first[2], result.text


def test_check_reads_the_environment_and_says_who_signs(config, tmp_path):
    cli = Cli(tmp_path, config(accelerate="P-384"))
    for key, signer in [
        ("EC -pkeyopt group:P-384", "fastec"),
        ("EC -pkeyopt group:P-256", "fastec, which forwards to the default provider"),
        ("GLS254-SCHNORR", "fastec"),
        ("ED25519", "default"),
    ]:
        cli(f"genpkey -algorithm {key} -out key")
        assert f"signing: key by {signer}\n" in cli("check --key key", program=COMMAND).text
    cli("genpkey -algorithm GLS254 -out key")
    for path, cause in (("key", "no valid signature"), ("absent", "no private key")):
        result = cli.attempt(f"check --key {path}", program=COMMAND)
        assert result.code == 1 and cause in result.text


def test_the_manual_s_lines_for_an_existing_config(fastec, stock_cli, tmp_path):
    page = (ROOT / "docs" / "configuration.md").read_text()
    inside, end = re.search(r"# In the section.*?\n(.*?)# At the end(.*?)```", page, re.S).groups()
    start = "openssl_conf = init\n[init]\nssl_conf = ssl\n"
    policy = "[ssl]\nsystem_default = tls\n[tls]\nGroups = P-384\n"
    (tmp_path / "merged.cnf").write_text(f"{start}{inside}{policy}#{end}")
    stock_cli.env["OPENSSL_MODULES"] = str(MODULE.parent)
    result = fastec("check merged.cnf")
    assert result.code == 0 and offered(result.text) == ["secp384r1"]


@pytest.mark.system
def test_speed(fastec):
    rows = re.findall(
        r"^(\w+) +(\S+) +[\d.]+ us +stock \S+ +[\d.]+ us +[\d.]+x$", fastec("speed").text, re.M
    )
    assert {("derive", "GLS254"), ("sign", "P-384")} <= set(rows)
    result = fastec("speed stock.cnf")
    assert (result.code, result.out) == (1, b"") and "fastec check" in result.err
