"""OpenSSL's own test programs give the same verdicts with fastec as without it.

FASTEC_UPSTREAM names a source tree of the release under test. Some of their tests fail on stock
OpenSSL too when built like this, so two runs are compared, test by test.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest
from harness import DROP_INS, PREFIX, config_text
from servers import traced

SOURCE = Path(os.environ["FASTEC_UPSTREAM"])
TESTS = SOURCE / "test"
DATA = TESTS / "recipes" / "30-test_evp_data"

PROGRAMS = {
    "evp_test": [],
    "evp_extra_test": ["fake_rsaprov.c", "fake_pipelineprov.c", "helpers/predefined_d*.c"],
    "endecode_test": ["helpers/predefined_dhparams.c"],
}
KEYS = ["-rsa", TESTS / "certs/ee-key.pem", "-pss", TESTS / "certs/ca-pss-key.pem"]

# The data files of our key types. The long form adds the rest, to show that fastec does no harm.
OURS = re.compile(r"evppkey_(brainpool|dsa|ec|kas|mismatch)|evpkdf_tls13")
FILES = sorted(
    path.name
    for path in DATA.glob("evp*.txt")
    if OURS.match(path.name) or os.environ.get("FASTEC_LONG")
)

STOCK = "openssl_conf = init\n[init]\nproviders = list\n[list]\ndefault = on\n[on]\nactivate = 1\n"

# A signature fetched from fastec, with an RSA key: libcrypto fails sooner, with 0 in place of -2.
MEANT = ["test_EVP_PKEY_sign_init_mismatched_key_alg"]

VERDICT = re.compile(
    r"""^\ *(?:not\ )?ok\ \d+.* | Subtest:.*  # the result of a test, in TAP
      | ^\d+\ -\ \w+                          # a test in the answer to -list
      | failed\ @\ \S+                       # an assertion that failed
      | \w+\.txt:\d+.* | Completed\ \d+.*    # a bad entry of a data file, and that file's totals
    """,
    re.MULTILINE | re.VERBOSE,
)


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """A folder with the three programs. The public headers are those of the installed library."""
    folder = tmp_path_factory.mktemp("upstream")
    prefix = Path(PREFIX or "/usr")
    (folder / "openssl").symlink_to(prefix / "include" / "openssl")
    private = ["", "include", "apps/include", "providers/common/include"]
    private += ["providers/implementations/include"]

    def cc(*arguments):
        includes = ["-I.", *(f"-I{SOURCE / name}" for name in private)]
        subprocess.run(["cc", *includes, *arguments], cwd=folder, check=True)

    theirs = ["-w", "-DOSSL_PROVIDER_load=load_with_config"]
    cc("-c", "-Wall", "-Wextra", "-Werror", Path(__file__).with_name("shim.c"))
    cc("-c", *theirs, *TESTS.glob("testutil/*.c"), SOURCE / "apps/lib/opt.c")
    subprocess.run(["ar", "rc", "testutil.a", *folder.glob("*.o")], cwd=folder, check=True)
    libraries = ["-Wl,--wrap=add_test,--wrap=add_all_tests", f"-L{prefix}/lib", "-lcrypto"]
    for name, patterns in PROGRAMS.items():
        sources = [path for pattern in [f"{name}.c", *patterns] for path in TESTS.glob(pattern)]
        cc("-o", name, *theirs, *sources, "testutil.a", *libraries)
    return folder


@pytest.fixture
def run(programs, tmp_path):
    """Runs a program under a config, and returns its verdicts and fastec's trace."""

    def run(config, program, *arguments, skip=()):
        path = tmp_path / "openssl.cnf"
        path.write_text(config)
        # A program with a context of its own wants the global one to be empty.
        private = program == "evp_test" or "-context" in arguments
        env = {"UPSTREAM_CONFIG": str(path), "OPENSSL_CONF": os.devnull if private else str(path)}
        env["UPSTREAM_SKIP"] = f" {' '.join(skip)} "
        if program == "evp_test":
            arguments = ["-config", path, *arguments]
        done = subprocess.run(
            [programs / program, *arguments],
            cwd=tmp_path,
            env={**os.environ, **env},
            capture_output=True,
            text=True,
            errors="replace",
        )
        # pytest shows this if the test fails.
        print(done.stderr if done.returncode else "")
        verdicts = VERDICT.findall(done.stdout + done.stderr)
        return [*verdicts, "crashed" if done.returncode < 0 else "ended"], traced(done.stderr, True)

    return run


@pytest.fixture(params=["defaults", "everything"])
def preferred(request):
    """A config with fastec's defaults, or with all that it can do natively turned on."""
    everything = {"accelerate": ",".join(DROP_INS), "verify_cache_mb": 8}
    return config_text(trace="once", **(everything if request.param == "everything" else {}))


def compare(run, config, *command):
    """Asserts that the verdicts are stock's. Returns them, and the trace."""
    skipped = [*MEANT]
    # A source that is newer than the library tests for crashes that the library still has.
    while (stock := run(STOCK, *command, skip=skipped))[0][-1] == "crashed":
        assert len(skipped) < 20, f"stock OpenSSL crashes in {skipped}"
        listed = run(STOCK, *command, "-list", skip=skipped)[0][:-1]
        ended = {line.split()[-1] for line in stock[0] if line.startswith(("ok", "not ok"))}
        skipped.append(next(name for line in listed if (name := line.split()[-1]) not in ended))
    expected, stock_trace = stock
    verdicts, trace = run(config, *command, skip=skipped)
    assert not stock_trace
    assert verdicts == expected
    return expected, trace


@pytest.mark.parametrize("name", FILES)
def test_evp_test(run, preferred, name):
    verdicts, trace = compare(run, preferred, "evp_test", DATA / name)
    assert any(line.startswith("Completed") for line in verdicts)
    # These files only compare keys, which leaves no trace.
    assert trace or "mismatch" in name or not OURS.match(name)


@pytest.mark.parametrize("context", [[], ["-context"]], ids=["global", "private"])
@pytest.mark.parametrize(
    "command", [["evp_extra_test"], ["endecode_test", *KEYS]], ids=lambda command: command[0]
)
def test_program(run, preferred, command, context):
    if "endecode_test" in command:
        context = [*context, "-provider", "default"]
    verdicts, trace = compare(run, preferred, *command, *context)
    assert any(line.endswith("native") for line in trace)
    passed, failed = (sum(line.strip().startswith(x) for line in verdicts) for x in ("ok", "not"))
    assert passed > 10 * failed, "too many fail on stock for the comparison to mean much"


def test_one_wrong_answer_in_a_data_file_is_found(run, tmp_path):
    text = (DATA / "evppkey_ecx.txt").read_text()
    (tmp_path / "evppkey_ecx.txt").write_text(text.replace("Secret=4A", "Secret=4B", 1))
    right, _ = run(config_text(), "evp_test", DATA / "evppkey_ecx.txt")
    wrong, _ = run(config_text(), "evp_test", tmp_path / "evppkey_ecx.txt")
    assert sum(".txt:" in line for line in set(wrong) - set(right)) == 1


def test_a_config_that_breaks_some_tests_is_found(run):
    with pytest.raises(AssertionError, match="not ok|failed @"):
        compare(run, config_text().replace("?provider=", "provider="), "evp_extra_test")
