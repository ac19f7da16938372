"""No branch or address in the core depends on a secret. Needs a build with FASTEC_TAINT."""

import subprocess

from harness import BUILD, build_option, operations
from harness.drive import PROGRAMS
from harness.machine_code import divisions

EXPECTED = operations.expected()


def taint(*arguments):
    assert build_option("FASTEC_TAINT") == "ON"
    command = ["valgrind", "--quiet", "--error-exitcode=9", "--error-limit=no", PROGRAMS / "taint"]
    result = subprocess.run([*command, *arguments], capture_output=True, text=True)
    return result, operations.parse(result.stdout)


def test_every_operation_is_clean():
    result, rows = taint()
    ran = {}
    for name, _ in rows:
        unit, verb = name.rsplit(" ", 1)
        ran.setdefault(unit, {})[verb] = None
    print(*(f"{unit}: {', '.join(verbs)}" for unit, verbs in ran.items()), sep="\n")
    assert result.returncode == 0, result.stderr
    assert {name for name, counts in rows if counts == [0]} == EXPECTED


def test_a_planted_branch_and_a_planted_index_are_each_caught():
    result, rows = taint("leak")
    assert result.returncode == 9
    assert "Conditional jump" in result.stderr and "Use of uninitialised value" in result.stderr
    assert dict(rows) == {name: [2] for name in EXPECTED if name.endswith((" derive", "capsulate"))}


def test_this_compiler_added_no_division():
    found = divisions(BUILD / "engine-core" / "libfastec_core.a")
    assert found and {name for name in found if not name.endswith("_vartime")} == set()
