"""What the tests of the module share: where things are, and configs that load it.

FASTEC_BUILD names the build folder. FASTEC_OPENSSL names the prefix of the OpenSSL to test with, if
that is not the system's; its lib folder must then be on LD_LIBRARY_PATH, as `test/run` arranges.
"""

import functools
import json
import os
import re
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

EXCHANGES = ["GLS254", "EAC331", "EAC358"]
SCHNORR = "GLS254-SCHNORR"
ECX = ["X25519", "ED25519"]
HYBRID = "GLS254MLKEM768"
CURVES = [curve.name for curve in standard_curves()]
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
