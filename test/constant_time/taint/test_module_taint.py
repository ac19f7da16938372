"""No branch or address in the module, or in what it asks of libcrypto, depends on a secret. Needs a
build with FASTEC_TAINT."""

import pytest
from harness import BACKENDS, BUILD, CURVES, EXCHANGES, SCHNORR, operations
from harness.hosts import run
from harness.machine_code import divisions
from servers import traced

KEYS = ["import", "generate", "export"]
FILES = ["write-text", "write-pem", "write-der", "read-der"]
SIGNING = ["sign", "sign-deterministically"]
VERBS = {
    **dict.fromkeys(EXCHANGES, [*KEYS, "derive", "encapsulate", "decapsulate", *FILES]),
    SCHNORR: [*KEYS, *FILES, *SIGNING],
    **dict.fromkeys(CURVES, [*KEYS, "derive", *SIGNING]),
    "X25519": [*KEYS, "derive"],
    "ED25519": [*KEYS, *SIGNING],
    "DSA": ["import", *SIGNING],
}


def expected(backends):
    return {
        f"{kind} {backend}/{method} {verb}"
        for backend in backends
        for kind, verbs in VERBS.items()
        for method in ["splitting", "atomic"][: 1 + (kind in CURVES)]
        for verb in verbs
    }


def taint(mode, backends, code):
    command = ["valgrind", "--quiet", "--error-exitcode=9", "--error-limit=no"]
    result = run(
        *command, BUILD / "test/constant_time/taint" / "module_taint", mode, *backends, code=code
    )
    return result, operations.parse(result.stdout)


# In two halves, which can run at once.
@pytest.mark.parametrize(
    "backends", [BACKENDS[i::2] for i in range(2) if BACKENDS[i:]], ids=",".join
)
def test_every_operation_through_evp_is_clean(backends):
    result, rows = taint("clean", backends, code=0)
    print("Through EVP, on", ", ".join(backends), "(curves by both methods):")
    print(*(f"{kind}: {', '.join(verbs)}" for kind, verbs in VERBS.items()), sep="\n")
    assert {name for name, counts in rows if counts == [0]} == expected(backends)
    # A DSA domain's first signatures are forwarded; the two that are reported come after those.
    lines = traced(result.stderr)
    assert {line for line in lines if not line.endswith(" native")} == {"sign DSA forwarded"}
    assert lines.count("sign DSA native") > 2 * len(backends)


def test_a_planted_branch_and_a_planted_index_are_each_caught():
    result, rows = taint("leak", BACKENDS[:1], code=9)
    assert "Conditional jump" in result.stderr and "Use of uninitialised value" in result.stderr
    assert dict(rows) == {
        name: [0 if name.endswith(("import", *SIGNING)) else 2]
        for name in expected(BACKENDS[:1])
        if "/splitting" in name
    }


def test_the_provider_does_not_divide():
    objects = list((BUILD / "provider").rglob("*.o"))
    assert len(objects) > 30
    assert {path.name: found for path in objects if (found := divisions(path))} == {}
