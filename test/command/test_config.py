"""`fastec config` adds fastec to a base, and takes nothing away from it."""

import os
import re
import shutil
import subprocess

import pytest
from harness import BUILD, COMMAND, MODULE, OWN_HYBRID, release, since
from harness.cli import Cli
from reports import offered, passes, refusal
from tls_peers import handshake, make_certificate

SIGNED = "sign ECDSA secp384r1 native"
OWN_GROUPS = f"--groups {OWN_HYBRID}"
FORMS = pytest.mark.parametrize("form", ["--drop-in", "", OWN_GROUPS])


@pytest.fixture(params=["debian", "fedora"])
def base(request):
    return request.getfixturevalue(request.param)


@FORMS
def test_the_base_keeps_working(fastec, printed, base, form):
    cli = printed(f"{form} --base {base}")
    assert SIGNED in make_certificate(cli).trace
    groups = offered(passes(fastec("check fastec.cnf")))
    assert [name for name in groups if "GLS254" not in name] == offered(fastec(f"check {base}"))
    assert (groups[0] == OWN_HYBRID) == (form == OWN_GROUPS)


@FORMS
def test_the_system_config_is_the_default_base(fastec, printed, tmp_path, form):
    folder = re.search(r'"(.*)"', Cli(tmp_path, None)("version -d").text)[1]
    assert SIGNED in make_certificate(printed(form)).trace
    assert f"\n.include {folder}/openssl.cnf\n" in (tmp_path / "fastec.cnf").read_text()
    passes(fastec("check fastec.cnf"))


@FORMS
def test_a_policy_and_its_providers_stay_in_force(printed, fedora, stock_cli, form):
    cli = printed(f"{form} --base {fedora}")
    assert cli("md4").text.endswith("= 31d6cfe0d16ae931b73c59d7e0c089c0\n")
    make_certificate(cli)
    assert "Cipher is TLS_CHACHA20_POLY1305_SHA256" in handshake(cli, stock_cli)


def test_later_changes_to_the_base_take_effect(fastec, printed, fedora):
    printed(f"--drop-in --base {fedora}")
    (fedora.parent / "policy.config").write_text("Groups = secp521r1\n")
    assert offered(passes(fastec("check fastec.cnf"))) == ["secp521r1"]


def test_a_base_that_turns_to_fips_wins(printed, save, beside):
    save("base.cnf", beside("fips").replace("fips = fips_section", ""))
    cli = printed("--drop-in --base base.cnf")
    assert SIGNED in cli.self_signed("before", "P-384").trace
    save("base.cnf", beside("fips", "fips=yes"))
    assert cli.self_signed("after", "P-384").trace == []


def test_the_drop_in_form_has_no_key_type_and_no_tls_setting(printed, tmp_path):
    cli = printed("--drop-in --base none")
    text = (tmp_path / "fastec.cnf").read_text()
    assert "own_keys = no" in text and not re.search(r"\bssl_conf|Groups|\.include", text)
    cli.fails("genpkey -algorithm GLS254")


def test_by_default_there_is_one_clause_and_no_tls_setting_or_table(printed, tmp_path):
    printed("--base none")("genpkey -algorithm GLS254")
    text = (tmp_path / "fastec.cnf").read_text()
    assert "\ndefault_properties = ?provider=fastec\n" in text
    assert not re.search(r"\bssl_conf|Groups|verify_cache_mb|preferred", text)


def test_busy_keys(printed, tmp_path):
    printed("--busy-keys --base none")
    assert "\nverify_cache_mb = 8\n" in (tmp_path / "fastec.cnf").read_text()


@pytest.mark.parametrize("insist", ["", "--insist"])
def test_only_insisting_outlasts_a_programs_own_query(printed, insist):
    cli = printed(f"{insist} --base none")
    result = cli("genpkey -algorithm EC -pkeyopt group:P-384 -propquery ?provider!=fips")
    assert ("keygen EC secp384r1 native" in result.trace) == bool(insist)


def test_insisting_beside_a_token_is_refused(fastec, save, beside):
    save("base.cnf", beside("token"))
    assert "Leave --insist out" in refusal(fastec("config --insist --base base.cnf"))


@pytest.mark.parametrize("accelerate", ["none", "X25519", "ED25519", "DSA", "P-384"])
def test_a_base_that_accelerates_only_some_types(fastec, printed, config, accelerate):
    printed(f"--base {config(accelerate=accelerate)}")
    assert "note" not in passes(fastec("check fastec.cnf")).text


def test_our_groups_serve_both_kinds_of_client_and_come_with_a_warning(printed, debian, stock_cli):
    cli = printed(f"{OWN_GROUPS} --base {debian}")
    assert "must be written again after an upgrade" in (cli.folder / "fastec.cnf").read_text()
    make_certificate(cli)
    assert re.search(rf"NamedGroup: .*\({0xFE73}\)", handshake(cli, cli))
    assert "Protocol  : TLSv1.2" in handshake(cli, stock_cli, "-tls1_2")
    assert ("MLKEM" in handshake(cli, stock_cli)) == (release() >= (3, 5))


def test_a_base_that_drops_its_providers_keeps_the_default_one(printed, fedora):
    cli = printed(f"--base {fedora}")
    fedora.write_text(re.sub(r"(providers|default) = \w+_sect", "", fedora.read_text()))
    assert SIGNED in make_certificate(cli).trace


@FORMS
def test_programs_outlive_the_module(printed, base, stock_cli, tmp_path, form):
    module = shutil.copy(MODULE, tmp_path)
    cli = printed(f"{form} --base {base} --module {module}")
    os.remove(module)
    assert make_certificate(cli).trace == []
    assert "Verify return code: 0" in handshake(cli, stock_cli)


@since(3, 5)
def test_the_drop_in_form_stays_post_quantum(printed, debian, stock_cli):
    cli = printed(f"--drop-in --base {debian}")
    make_certificate(cli)
    assert all("X25519MLKEM768" in handshake(cli, client) for client in (cli, stock_cli))


@pytest.mark.parametrize(
    "properties", ["fips=yes", "?fips=yes", "FIPS = 'yes'", "fips", "provider=fips", ""]
)
@FORMS
def test_a_fips_base_is_refused(fastec, save, beside, properties, form):
    save("base.cnf", beside("fips", properties))
    assert "base.cnf asks for FIPS" in refusal(fastec(f"config {form} --base base.cnf"))


@pytest.mark.parametrize(
    "line", ["[ evp_properties ]\nfips_mode = yes", "[evp_properties]\ndefault_properties=fips=yes"]
)
def test_fips_in_an_included_file_is_found(fastec, fedora, line):
    (fedora.parent / "openssl.d" / "fips.cnf").write_text(line)
    assert "asks for FIPS" in refusal(fastec(f"config --base {fedora}"))


@pytest.mark.parametrize(
    ("properties", "first"), [("?provider=token", False), ("provider=token", False), ("", True)]
)
def test_a_preference_that_would_be_displaced_is_refused(fastec, save, beside, properties, first):
    save("base.cnf", beside("token", properties, first))
    assert "prefers the provider token" in refusal(fastec("config --drop-in --base base.cnf"))


def test_a_token_that_is_not_preferred_keeps_its_keys(printed, save, beside, stock_cli):
    stock_cli.self_signed("held", "P-256")
    save("base.cnf", beside("token"))
    cli = printed("--drop-in --base base.cnf")
    assert SIGNED in cli.self_signed("ours", "P-384").trace
    for key in ("token:held.key", "token:lax:held.key -propquery ?provider=token"):
        assert "token: signed" in cli(f"dgst -sha256 -out signature -sign {key} held.crt").err
        stock_cli("dgst -sha256 -prverify held.key -signature signature held.crt")


@pytest.mark.parametrize("properties", ["?fips=no", "provider!=legacy", "-provider"])
def test_other_properties_are_kept(fastec, printed, fedora, properties):
    with fedora.open("a") as base:
        base.write(f"\n[evp_properties]\ndefault_properties = {properties}\n")
    insist = "--insist" if "!=" in properties else ""
    if insist:
        assert "give --insist" in refusal(fastec(f"config --base {fedora}"))
    cli = printed(f"--drop-in {insist} --base {fedora}")
    assert SIGNED in make_certificate(cli).trace
    kept = f"default_properties = {properties}," in (cli.folder / "fastec.cnf").read_text()
    assert kept == (properties != "-provider")


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text.lstrip(),
    "no final newline": str.rstrip,
    "our own section names": lambda text: (
        text + "[fastec_provider]\nmodule = /absent\n[algorithms]"
    ),
    "dollars in names": lambda text: ".pragma dollarid:on\n" + text,
    "a module's name with a suffix": lambda text: text.replace("providers =", "providers.1 ="),
    "no entry point": lambda text: text.replace("openssl_conf", "#"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_base_as_people_save_it(fastec, save, fedora, tmp_path, way):
    folder = tmp_path / 'a $b #"c'
    folder.mkdir()
    (folder / "base.cnf").write_bytes(SAVED[way](fedora.read_text()).encode())
    cli = save("fastec.cnf", fastec(f"config {OWN_GROUPS} --base '{folder.name}/base.cnf'").text)
    assert offered(passes(fastec("check fastec.cnf")))[0] == OWN_HYBRID
    make_certificate(cli)


def test_a_base_that_has_fastec_already_keeps_its_options(fastec, printed, config):
    printed(f"--drop-in --base {config('fastec-first', method='atomic')}")
    result = passes(fastec("check fastec.cnf"))
    assert "method: atomic" in result.text and "listed before default" not in result.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "No such file or directory"),
        ("[unclosed", "line 1"),
        ("a = b\n".encode("utf-16"), "save it as UTF-8"),
        (".include base.cnf\n", "includes itself"),
        ("openssl_conf = a\n[a]\nproviders = lost\n", "stops part of the way"),
    ],
)
def test_a_broken_base_is_refused(fastec, tmp_path, text, cause):
    if text is not None:
        (tmp_path / "base.cnf").write_bytes(text if isinstance(text, bytes) else text.encode())
    assert cause in refusal(fastec("config --base base.cnf"))


def test_the_output_never_includes_itself(printed, fedora):
    cli = printed("--drop-in")
    for target, options in [(fedora, f"--base {fedora}"), (cli.folder / "fastec.cnf", "")]:
        with target.open("w") as sink:
            command = [COMMAND, "config", *options.split()]
            done = subprocess.run(command, stdout=sink, stderr=subprocess.PIPE, env=cli.env)
        assert f".include {target}" not in target.read_text()
        assert (done.returncode, b"would include itself" in done.stderr) == (bool(options),) * 2


def test_only_a_module_that_is_fastec_is_named(fastec, printed, tmp_path):
    awkward = tmp_path / 'a $b #"c\\'
    awkward.mkdir()
    printed(f"--module '{shutil.copy(MODULE, awkward)}'")
    passes(fastec("check fastec.cnf"))
    for path, cause in [
        ("absent.so", "cannot find"),
        ("fastec.cnf", "cannot load"),
        (BUILD / "test/lib/support" / "mock_token.so", "it is not fastec"),
    ]:
        assert cause in refusal(fastec(f"config --module {path}"))
