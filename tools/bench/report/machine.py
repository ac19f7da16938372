"""What the figures were measured with."""

import platform
import re
from pathlib import Path

from .results import Table
from .workshop import Workshop, records, run


def cpu() -> str:
    facts = dict(re.findall(r"^(.*?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    if "model name" not in facts:
        return platform.machine()
    return f"{facts['model name']} (family {facts.get('cpu family')}, model {facts.get('model')})"


def compiler(shop: Workshop) -> str:
    cache = (shop.build("fastec") / "CMakeCache.txt").read_text()
    path = re.findall(r"^CMAKE_C_COMPILER:\w+=(.*)$", cache, re.MULTILINE)[0]
    return run(path, "--version").stdout.splitlines()[0]


def openssl_version(shop: Workshop) -> str:
    """Of the library that the programs load."""
    (record,) = records(shop.program("evp_operations"), 0, "sign", *shop.stock("ED25519"))
    return str(record["openssl"])


def describe(shop: Workshop) -> Table:
    table = Table("machine", "Machine", {"CPU": "", "Compiler": "", "OpenSSL": ""})
    table.add(cpu(), compiler(shop), openssl_version(shop))
    return table
