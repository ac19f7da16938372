"""The module's own machine code visits the same addresses, whatever the secrets are.

A step costs microseconds. So the quick form takes nearly every operation on the back ends that
Valgrind cannot run, and some on each of the others. FASTEC_LONG takes them all.
"""

import os
import re
import subprocess

import pytest
from harness import BUILD, RANKING

MODULE = BUILD / "fastec.so"
SYMBOLS = subprocess.check_output(["nm", MODULE], text=True)
PLACES = {name: place for place, name in re.findall(r"(\w+) t (fastec_\w+)\n", SYMBOLS)}


def steps(*arguments):
    command = [BUILD / "test/constant_time/single_step" / "steps", MODULE, *arguments]
    return subprocess.check_output(command, env=PLACES, text=True).splitlines()


OPERATIONS = steps()
UNSEEN = {each.name for each in RANKING.backends if each.needs & {"IFMA", "VPCLMUL"}}
SAMPLE = {"prime256v1", "25519", "GLS254", "EAC331", "DSA768", "MLKEM768"}


def is_quick(name):
    algorithm, backend, verb = name.split()
    if verb.startswith("atomic"):  # these have no four-way code
        return (algorithm, backend, verb) == ("prime256v1", "adx", "atomic-sign")
    if verb == "sign-without-table":  # millions of steps, nearly all in GMP
        return False
    if verb == "derive" and algorithm.startswith(("brainpoolP384", "brainpoolP512", "secp521")):
        return False  # the shorter curves take the same ladder
    if backend == "portable":
        return name in ("prime256v1 portable sign", "25519 portable sign")
    if verb == "ephemeral" and backend not in UNSEEN:  # the work of keygen and derive again
        return False
    return backend in UNSEEN or algorithm in SAMPLE


CHOSEN = OPERATIONS if os.environ.get("FASTEC_LONG") else list(filter(is_quick, OPERATIONS))


@pytest.mark.parametrize("name", CHOSEN)
def test_different_secrets_take_the_same_steps(name):
    count, verdict = steps(name)[0].split()
    assert verdict == "same", f"the runs part at {verdict} in {MODULE}"
    assert int(count) > (50 if name.endswith(("check", "draw")) else 5000)


def test_every_back_end_of_this_cpu_is_stepped():
    families = {family for backend in RANKING.backends for family in backend.families}
    running = {backend.name for family in families for backend in RANKING.running(family)}
    assert {name.split()[1] for name in CHOSEN} == running


@pytest.mark.parametrize("leak", ["branch", "index"])
def test_a_planted_leak_is_found(leak):
    name = next(name for name in OPERATIONS if name.endswith("derive"))
    assert steps(name, leak)[0].split()[1] != "same"
