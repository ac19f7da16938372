"""`fastec run` stands for its command, and says what reached fastec."""

import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest
from harness import COMMAND, OPENSSL
from servers import PATIENCE, wait_until

REQUEST = f"{OPENSSL} req -x509 -newkey ec -nodes -subj /CN=a -keyout key -out certificate"
REPORTS = pytest.mark.parametrize("report", ["", "--report"])


@pytest.fixture(autouse=True)
def signals_not_ignored():
    """A background job ignores these, and so would its children. A handler is not inherited."""
    numbers = (signal.SIGHUP, signal.SIGINT)
    before = [signal.signal(number, signal.default_int_handler) for number in numbers]
    yield
    for number, handler in zip(numbers, before):
        signal.signal(number, handler)


def start(report, script, **options):
    """Returns once the script has printed its first line, and that line too."""
    command = [COMMAND, "run", *report.split(), "--", "sh", "-c", script]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
    return process, process.stdout.readline().strip()


@REPORTS
def test_streams_and_arguments_pass_through(fastec, report):
    data = bytes(range(256)) * 4096
    script = """'cat; printf "fastec: %s|" "$@" >&2' sh --report 'a b' ''"""
    result = fastec(f"run {report} -- sh -c {script}", data)
    assert (result.code, result.out) == (0, data)
    assert result.err.startswith("fastec: --report|fastec: a b|fastec: |")
    assert result.err.endswith("|") == (report == "")


@REPORTS
def test_the_exit_status(fastec, report):
    assert fastec(f"run {report} sh -c 'exit 42'").code == 42
    for command, code, reason in [
        ("./absent", 127, "No such file"),
        ("./stock.cnf", 126, "denied"),
    ]:
        result = fastec(f"run {report} -- {command}")
        assert result.code == code and reason in result.err and "nothing reached" not in result.err


@REPORTS
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGUSR2])
def test_signals_reach_the_command_and_its_death_is_ours(report, number):
    process, _ = start(report, f"trap 'exit 7' {int(number)}; echo; while :; do sleep 0.05; done")
    process.send_signal(number)
    assert process.wait(PATIENCE) == 7
    process, _ = start(report, "echo; exec sleep 60")
    process.send_signal(number)
    assert process.wait(PATIENCE) == -number


def test_killing_us_leaves_neither_the_command_nor_its_config():
    process, line = start("", "echo /proc/$$ $OPENSSL_CONF; exec sleep 60")
    assert all(map(os.path.exists, line.split()))
    process.kill()
    wait_until(lambda: not any(map(os.path.exists, line.split())), "the command to end")


def test_an_interrupt_from_the_terminal_comes_once(tmp_path):
    script = "trap 'echo once >> count' INT; echo ready; sleep 1; sleep 0.3"
    pid, terminal = pty.fork()
    if pid == 0:
        os.chdir(tmp_path)
        os.execv(COMMAND, [COMMAND, "run", "sh", "-c", script])
    assert os.read(terminal, 100).startswith(b"ready")
    os.write(terminal, b"\x03")
    assert os.waitpid(pid, 0)[1] == 0
    os.close(terminal)
    assert (tmp_path / "count").read_text() == "once\n"


@REPORTS
def test_the_config_lasts_as_long_as_a_daemon_and_no_longer(report, tmp_path):
    os.mkfifo(tmp_path / "go")
    daemon = f"(cat go; {OPENSSL} list -providers > draft; mv draft seen) >/dev/null 2>&1 &"
    process, config = start(report, f"echo $OPENSSL_CONF; {daemon}", cwd=tmp_path)
    assert process.wait(PATIENCE) == 0 and Path(config).exists()
    (tmp_path / "go").write_text("")
    wait_until(lambda: not Path(config).exists(), "the config to go")
    assert "fastec" in (tmp_path / "seen").read_text()


def test_the_tally(fastec):
    script = "; ".join(f"{REQUEST} -pkeyopt group:{name}" for name in ("P-384", "P-384", "P-224"))
    result = fastec(f"run --report -- sh -c '{script}'")
    assert (result.code, result.out) == (0, b"")
    assert [line.strip() for line in result.err.split("fastec: ")[1].splitlines()] == [
        "4 native, 2 forwarded to the default provider",
        "1  keygen EC secp224r1 forwarded",
        "2  keygen EC secp384r1 native",
        "1  sign ECDSA secp224r1 forwarded",
        "2  sign ECDSA secp384r1 native",
    ]
    assert "fastec" not in fastec(f"run -- sh -c '{script}'").err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"{OPENSSL} genpkey -algorithm RSA", "such as RSA"),
        (f"env -u OPENSSL_CONF {REQUEST} -pkeyopt group:P-384", "clears or sets OPENSSL_CONF"),
    ],
)
def test_when_nothing_reaches_fastec(fastec, command, cause):
    result = fastec(f"run --report -- {command}")
    assert result.code == 0 and "nothing reached fastec" in result.err and cause in result.err


def test_the_commands_own_config_is_the_base(save, fedora):
    cli = save("mine.cnf", fedora.read_text())
    providers = cli(f"run -- {OPENSSL} list -providers", program=COMMAND).text
    assert "legacy" in providers and "fastec" in providers
    assert cli.attempt(f"run -- {OPENSSL} genpkey -algorithm GLS254", program=COMMAND).code == 1


def test_one_run_inside_another(fastec):
    result = fastec(f"run -- {COMMAND} run --report -- {REQUEST} -pkeyopt group:P-384")
    assert result.code == 0 and "fastec: 2 native" in result.err


def test_under_fips_the_command_is_not_started(save, beside, tmp_path):
    result = save("fips.cnf", beside("fips", "fips=yes")).attempt("run touch ran", program=COMMAND)
    assert result.code == 125 and "asks for FIPS" in result.err
    assert not (tmp_path / "ran").exists()
