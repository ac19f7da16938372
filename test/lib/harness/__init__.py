"""What the tests share: their settings, the module's algorithms, and configs that load it.

FASTEC_BUILD    the build folder
FASTEC_OPENSSL  the prefix of the OpenSSL to test with, if that is not the system's; its lib folder
                must then be on LD_LIBRARY_PATH, as `test/run` arranges
FASTEC_RUNNER   an emulator to run the build's programs in
FASTEC_SEED     the seed of the random inputs
FASTEC_ROUNDS   multiplies their number
"""

import functools
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from backends import ranking
from generate.curve_list import standard_curves

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("FASTEC_BUILD", ROOT / "build")).resolve()
MODULE = BUILD / "fastec.so"
AT_ONCE = BUILD / "at-once" / "fastec.so"  # whose cache gives a table at the first use
COMMAND = BUILD / "bin" / "fastec"
PACKAGES = BUILD / "packages"
PREFIX = os.environ.get("FASTEC_OPENSSL")
OPENSSL = f"{PREFIX}/bin/openssl" if PREFIX else shutil.which("openssl", path=os.defpath)
RUNNER = shlex.split(os.environ.get("FASTEC_RUNNER", ""))
SEED = os.environ.get("FASTEC_SEED", "fastec")
ROUNDS = int(os.environ.get("FASTEC_ROUNDS", "1"))

KEY_TYPES = re.findall(
    r'X\("(.+)", (\w+), (\d+), (\w+)\)', (ROOT / "test/lib/support/algorithms.h").read_text()
)


def key_types(*families):
    return [name for name, family, _, _ in KEY_TYPES if family in families]


EXCHANGES, ECX = key_types("EXCHANGE"), key_types("X25519", "ED25519")
(SCHNORR,) = key_types("SCHNORR")
HYBRIDS = OWN_HYBRID, STANDARD_HYBRID = key_types("HYBRID")
KDF = "TLS13-KDF"
CURVES = [curve.name for curve in standard_curves()]
DROP_INS = [*CURVES, "DSA", *ECX, STANDARD_HYBRID, KDF]  # all that `accelerate` takes
KINDS = {*EXCHANGES, SCHNORR, *CURVES, "DSA", *ECX}  # as in support/keys.h
OID_ARCS = {name: int(arc) for name, _, arc, _ in KEY_TYPES if arc != "0"}
TLS_CODES = {name: int(code, 16) for name, _, _, code in KEY_TYPES if code != "0"}
RANKING = ranking(BUILD)
BACKENDS = [option for option, present in RANKING.options().items() if present]

# The two ways to prefer fastec: list it first, or ask for it by property.
ORDERS = ["fastec-first", "default-first"]


@functools.cache
def version():
    text = subprocess.run([OPENSSL, "version"], capture_output=True, text=True, check=True).stdout
    return tuple(int(part) for part in re.search(r"(\d+)\.(\d+)\.(\d+)", text).groups())


def release():
    return version()[:2]


def since(*first):
    return pytest.mark.skipif(release() < first, reason=f"needs OpenSSL {first}")


def build_option(name):
    lines = (BUILD / "CMakeCache.txt").read_text().splitlines()
    return next(line.split("=", 1)[1] for line in lines if line.startswith(f"{name}:"))


needs_tables = pytest.mark.skipif(
    build_option("FASTEC_TABLES") == "none", reason="built without tables"
)


def vectors(name):
    return json.loads((ROOT / "test/data/vectors" / f"{name}.json").read_text())


def config_text(order="default-first", activate=True, **options):
    """A config that loads the module with these options and tracing. `order` may be "alone"."""
    providers = {
        "fastec-first": ["fastec", "default"],
        "default-first": ["default", "fastec"],
        "alone": ["fastec"],
    }[order]
    lines = ["openssl_conf = init", "[init]", "providers = providers"]
    # In OpenSSL 4.0, being listed first stops counting once the random generator has been used.
    if order == "default-first" or release() >= (4, 0):
        lines += ["alg_section = algorithms", "[algorithms]"]
        lines += ["default_properties = ?provider=fastec"]
    lines += ["[providers]", *(f"{name} = {name}_section" for name in providers)]
    lines += ["[default_section]", "activate = 1", "[fastec_section]", f"module = {MODULE}"]
    lines += ["activate = 1"] if activate else []
    lines += [f"{name} = {value}" for name, value in {"trace": "yes", **options}.items()]
    return "\n".join(lines) + "\n"
