"""The release module on older x86-64 CPUs, under QEMU."""

import pytest
from harness import RANKING
from known_answers import ask, check_all, exchange_cases

# The back ends that each can be given, and what `auto` then means for binary and prime fields.
CPUS = {
    "Nehalem": (["portable"], "portable", "portable"),
    "Westmere": (["portable", "pclmul"], "pclmul", "portable"),
    "Haswell": (["portable", "pclmul", "avx2"], "pclmul", "portable"),
    "Broadwell": (["portable", "pclmul", "avx2", "adx"], "pclmul", "adx"),
}


def emulator(cpu):
    return ["qemu-x86_64", "-cpu", cpu]


@pytest.mark.parametrize("cpu", CPUS)
def test_the_vectors(cpu):
    options, binary, prime = CPUS[cpu]
    mersenne = "avx2" if "avx2" in options else prime
    assert f"GLS254 {binary}, EAC {mersenne}, EC {prime}, 25519 {mersenne}," in check_all(
        emulator(cpu), "auto"
    )


@pytest.mark.parametrize(
    ("cpu", "option", "chosen"),
    [("EPYC", "auto", "adx"), ("EPYC", "avx2", "avx2"), ("EPYC-Rome", "auto", "avx2")],
)
def test_the_first_zen_multiplies_in_vectors_only_if_told_to(cpu, option, chosen):
    assert f"EAC {chosen}, EC adx, 25519 {chosen}," in ask(emulator(cpu), option).stdout


@pytest.mark.parametrize("backend", RANKING.options())
@pytest.mark.parametrize("cpu", CPUS)
def test_a_forced_back_end_works_or_fails_the_load(cpu, backend):
    if backend in CPUS[cpu][0]:
        question, answer = next(exchange_cases("GLS254"))
        description, line = ask(emulator(cpu), backend, question).stdout.splitlines()
        binary = "portable" if backend == "portable" else CPUS[cpu][1]
        assert f"GLS254 {binary}," in description and line == answer
    else:
        refusal = ask(emulator(cpu), backend, code=3).stdout
        assert f"backend = {backend}: " in refusal and "CPU lacks" in refusal
