"""The release module on older x86-64 CPUs, under QEMU."""

import functools
import hashlib
import random

import pytest
from harness import BUILD, CURVES, EXCHANGES, RANKING, SCHNORR, der, vectors
from harness.hosts import run
from harness.libcrypto import Library
from servers import traced
from weierstrass import Curve

# The back ends that each can be given, and what `auto` then means for binary and prime fields.
CPUS = {
    "Nehalem": (["portable"], "portable", "portable"),
    "Westmere": (["portable", "pclmul"], "pclmul", "portable"),
    "Haswell": (["portable", "pclmul", "avx2"], "pclmul", "portable"),
    "Broadwell": (["portable", "pclmul", "avx2", "adx"], "pclmul", "adx"),
}


def ask(cpu, backend, questions="", code=0):
    program = BUILD / "test" / "cpus" / "questions"
    return run("qemu-x86_64", "-cpu", cpu, program, backend, input=questions, code=code)


def case(answer, verb, kind, private="", public="", data="", signature=""):
    return " ".join(word or "-" for word in (verb, kind, private, public, data, signature)), answer


def exchange_cases(name):
    known = vectors(name)
    for each in known["exchanges"]:
        yield case(each["public"], "public", name, each["private"])
        yield case(each["shared"], "derive", name, each["private"], each["peer"])
    kem = known["kem"]
    yield case(kem["secret"], "decapsulate", name, kem["private"], data=kem["ciphertext"])
    for public in known["refused_public_keys"].values():
        yield case("refused", "derive", name, kem["private"], public)
        yield case("refused", "decapsulate", name, kem["private"], data=public)
    for private in known.get("refused_private_keys", []):
        yield case("refused", "public", name, private)


def schnorr_cases():
    known = vectors(SCHNORR)
    for each in known["signatures"]:
        yield case("", "verify", SCHNORR, "", each["public"], each["message"], each["signature"])
        if int(each["z"], 16) == 0:
            yield case(each["signature"], "sign", SCHNORR, each["private"], data=each["message"])
    bad = known["refused_signatures"]
    for signature in bad["signatures"].values():
        yield case("refused", "verify", SCHNORR, "", bad["public"], bad["message"], signature)


def curve_cases(curve):
    d = random.Random(curve.name).randrange(1, curve.n)
    private, point = d.to_bytes(curve.len, "little").hex(), curve.times(d)
    public, message = curve.encode(point).hex(), b"sample".hex()
    digest = hashlib.sha256(b"sample").digest()
    signature = der.signature(*curve.sign(d, digest, curve.rfc6979(d, digest, "sha256"))).hex()
    yield case(signature, "sign", curve.name, private, data=message)
    yield case("", "verify", curve.name, "", public, message, signature)
    yield case("refused", "verify", curve.name, "", public, message + "00", signature)
    yield case(curve.bytes(curve.times(d, point)[0]).hex(), "derive", curve.name, private, public)


@functools.cache
def cases():
    stock = Library()
    found = [each for name in CURVES for each in curve_cases(Curve(stock, name))]
    stock.close()
    return [*found, *schnorr_cases(), *(x for name in EXCHANGES for x in exchange_cases(name))]


@pytest.mark.parametrize("cpu", CPUS)
def test_the_vectors(cpu):
    questions, answers = zip(*cases())
    result = ask(cpu, "auto", "\n".join(questions))
    description, *lines = result.stdout.splitlines()
    _, binary, prime = CPUS[cpu]
    assert f"GLS254 {binary}, EAC {prime}, EC {prime}," in description
    assert list(zip(questions, lines)) == list(zip(questions, answers))
    assert {line.split()[-1] for line in traced(result.stderr)} == {"native"}


@pytest.mark.parametrize("backend", RANKING.options())
@pytest.mark.parametrize("cpu", CPUS)
def test_a_forced_back_end_works_or_fails_the_load(cpu, backend):
    if backend in CPUS[cpu][0]:
        question, answer = next(exchange_cases("GLS254"))
        description, line = ask(cpu, backend, question).stdout.splitlines()
        assert f"GLS254 {backend}," in description and line == answer
    else:
        refusal = ask(cpu, backend, code=3).stdout
        assert f"backend = {backend}: " in refusal and "CPU lacks" in refusal
