"""The generator's command: what it writes for each target, and what it says of a bad file."""

import os
import re
import subprocess
import sys

import pytest
from harness import ROOT

INSTANCES = ROOT / "engine-core" / "instances"
GOOD = {
    "weierstrass": (ROOT / "test" / "core" / "toys" / "toy_any.ini").read_text(),
    "eac": next(INSTANCES.rglob("eac331.ini")).read_text(),
}
ADX, QUAD = "--kernels=adx", "--quad"


def generate(folder, text, *options, family="weierstrass", name="curve.ini"):
    """The message, and the files that were written."""
    folder.mkdir(exist_ok=True)
    if text is not None:
        (folder / name).write_bytes(text.encode())
    result = subprocess.run(
        [sys.executable, "-B", "-m", "generate", family, name, "out", *options],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(ROOT / "engine-core")},
        capture_output=True,
        text=True,
    )
    assert bool(result.returncode) == bool(result.stderr)
    return result.stderr, {path.name: path.read_text() for path in folder.glob("out/*")}


def changed(family="weierstrass", **values):
    """A good file with other values; None removes a key."""
    text = GOOD[family]
    for key, value in values.items():
        line = "" if value is None else f"{key} = {value}\n"
        text, count = re.subn(rf"^{key} = .*\n", line, text, flags=re.M)
        assert count == 1
    return text


@pytest.mark.parametrize("family", GOOD)
@pytest.mark.parametrize("kernels", [[], [ADX], [QUAD], [ADX, QUAD]], ids=str)
@pytest.mark.parametrize("budget", ["none", "default"])
def test_only_what_the_target_needs_is_written(tmp_path, family, kernels, budget):
    options = ["--budget", budget, *kernels]
    message, files = generate(tmp_path, GOOD[family], *options, family=family)
    assert not message
    assert ("adx.S" in files) == ("FE_KERNEL_PREFIX" in files["constants.h"]) == (ADX in kernels)
    assert ("QUAD" in files["constants.h"]) == (QUAD in kernels and budget != "none")
    assert ("splitting_table" in files["data.c"]) == (budget != "none")


@pytest.mark.parametrize("name", ["absent", "x86"])
def test_an_unknown_generator_is_named(tmp_path, name):
    message, files = generate(tmp_path, GOOD["weierstrass"], f"--kernels={name}")
    assert f"no generator '{name}'" in message and not files


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + GOOD["weierstrass"].replace("\n", "\r\n"),
        GOOD["weierstrass"].replace(" = ", ":\t").replace("gx", "Gx").rstrip(),
        changed(p="0x0C 73  # a prime", b="20 ; 100%", a="-3182", default="11, 3 euclidean"),
    ],
    ids=["windows", "colons", "remarks"],
)
def test_a_file_as_people_save_it(tmp_path, text):
    message, files = generate(tmp_path / "typed", text)
    assert not message and files == generate(tmp_path / "clean", GOOD["weierstrass"])[1]


def assert_refused(outcome, problem, name="curve.ini"):
    message, files = outcome
    assert message.startswith(f"{name}: ") and problem in message and message.count("\n") == 1
    assert files == {}


BAD_CURVES = {
    "No such file": None,
    "no [curve] section": "",
    "no section headers": "p = 7",
    "parsing errors": "[curve]\n\0\1",
    "option 'b' in section 'curve' already exists": changed(b="20\nb = 21"),
    "lacks 'gy'": changed(gy=None),
    "lacks 'name'": changed(name=""),
    "'nist-name', which is none of": changed(name="toy\nnist-name = T"),
    "'name' must be one word": changed(name='"toy"'),
    "'p' must be decimal, or hexadecimal after 0x": changed(p="c73"),
    "p is not a prime": changed(p=3189),
    "p is not a prime above 3": changed(p=-3187),
    "p has 607 bits": changed(p=2**607 - 1),
    "singular": changed(a=0, b=0),
    "not on the curve": changed(gy=81),
    "n is not a prime": changed(n=2 * 3121),
    "n is not the generator's order": changed(n=3137),
    # On y^2 = x^3 + x + 1 modulo 23, which has 28 points, (17, 3) has order 7.
    "cofactor": changed(p=23, a=1, b=1, gx=17, gy=3, n=7),
    "the generator's order": changed(p=23, a=1, b=1, gx=17, gy=3, n=29),
    "p = 3 mod 4": changed(p=17, a=2, b=2, gx=5, gy=1, n=19),
    "differ in length": changed(p=7, a=0, b=3, gx=1, gy=2, n=13),
    "[tables] lacks 'default'": changed(default=None),
    "'huge', which is no table budget": changed(default="5 2\nhuge = 5 2"),
    "'11' is not a radix and a largest multiplier": changed(default="11"),
    "must be a prime": changed(default="12 2"),
    "from 1 to 7": changed(default="11 0"),
    "more than 256 columns": changed(default="1000003 2"),
    "no tiling of radix 11": changed(default="11 3"),
}


@pytest.mark.parametrize("problem", BAD_CURVES)
def test_a_bad_file_gets_one_line_and_no_output(tmp_path, problem):
    assert_refused(generate(tmp_path, BAD_CURVES[problem], ADX, QUAD), problem)


def test_a_table_of_too_many_rows(tmp_path):
    text = re.sub("default = .*", "default = 5 2", next(INSTANCES.rglob("p521.ini")).read_text())
    assert_refused(generate(tmp_path, text), "more than 128 rows")


def test_a_file_name_that_c_cannot_use(tmp_path):
    outcome = generate(tmp_path, GOOD["weierstrass"], name="p-256.ini")
    assert_refused(outcome, "letters, digits and underscores", "p-256.ini")


@pytest.mark.parametrize(
    "text, problem",
    [
        (changed("eac", chains="short"), "'chains' must be any or balanced"),
        (changed("eac", chains="any"), "too small for its chains"),
        (changed(name=None).replace("[curve]", "[curve]\nchains = any"), "needs a = 0"),
    ],
    ids=["unknown", "unsafe", "a"],
)
def test_a_curve_that_does_not_suit_chains(tmp_path, text, problem):
    assert_refused(generate(tmp_path, text, family="eac"), problem)
