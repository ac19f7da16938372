"""The module on ARM64 under QEMU, in Debian's `openssl` for it, against this machine's stock one.

FASTEC_RUNNER is the emulator, and FASTEC_ARM64_ROOT the folder of `tools/setup arm64`.
"""

import os
import shlex

import pytest
from harness import BUILD, CURVES, EXCHANGES, RUNNER
from harness.hosts import run
from known_answers import check_all


@pytest.fixture
def arm(cli):
    words = shlex.join([*RUNNER[1:], os.environ["FASTEC_ARM64_ROOT"] + "/usr/bin/openssl"])
    return lambda command: cli(f"{words} {command}", program=RUNNER[0])


@pytest.mark.parametrize("backend, binary, prime", [("auto", "pmull", "neon"), ["portable"] * 3])
def test_the_vectors(backend, binary, prime):
    assert f"GLS254 {binary}, EAC {prime}, EC {prime}," in check_all(RUNNER, backend)


def test_a_config_loads_it(arm):
    assert "aarch64" in arm("version -a").text
    assert "name: fastec" in arm("list -providers").text


@pytest.mark.parametrize("curve", [*CURVES, "secp224r1"])
def test_keys_signatures_and_secrets_are_stocks(arm, stock_cli, curve):
    route = "native" if curve in CURVES else "forwarded"
    made = arm(f"genpkey -algorithm EC -pkeyopt group:{curve} -out ours")
    assert made.trace == [f"keygen EC {curve} {route}"]
    stock_cli("pkey -in ours -check -pubout -out ours.pub")
    stock_cli(f"genpkey -algorithm EC -pkeyopt group:{curve} -out theirs")
    stock_cli("pkey -in theirs -pubout -out theirs.pub")
    assert arm("pkey -in theirs -text").out == stock_cli("pkey -in theirs -text").out

    assert arm("dgst -sign theirs -out signature ours").trace == [f"sign ECDSA {curve} {route}"]
    stock_cli("dgst -verify theirs.pub -signature signature ours")
    stock_cli("dgst -sign ours -out signature theirs")
    arm("dgst -verify ours.pub -signature signature theirs")
    secret = arm("pkeyutl -derive -inkey ours -peerkey theirs.pub").out
    assert secret == stock_cli("pkeyutl -derive -inkey theirs -peerkey ours.pub").out


def test_handshakes():
    groups = [*EXCHANGES, "secp384r1"]
    done = run(*RUNNER, BUILD / "test/host/host_handshakes", len(groups), *groups)
    warm, after = (line.split()[0] for line in done.stdout.splitlines())
    assert warm == after
