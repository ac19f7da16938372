"""The ranked table of back ends, as a build records it, for the tests and the benchmark."""

import configparser
import functools
import platform
from pathlib import Path
from typing import NamedTuple

# What a back end can need, in the order of the bits in backends/cpu.h, as Linux names its parts.
FEATURES = {
    "PCLMUL": {"pclmulqdq", "sse4_1"},
    "AVX2": {"avx2", "bmi1", "bmi2"},
    "ADX": {"adx"},
    "VPCLMUL": {"vpclmulqdq"},
    "NEON": {"asimd"},
    "PMULL": {"pmull"},
    "IFMA": {"avx512f", "avx512vl", "avx512dq", "avx512ifma"},
}


class Backend(NamedTuple):
    """cmake/Backends.cmake defines these words. One for another processor serves no family."""

    name: str
    arch: str
    field: str
    option: str
    needs: frozenset[str]
    headers: frozenset[str]  # of its kernels, under engine-core/backends/
    families: frozenset[str]

    @property
    def kernels(self) -> set[str]:
        """By kind, such as "prime"."""
        return {Path(header).stem for header in self.headers}

    @property
    def reported(self) -> str:
        """What the module calls it."""
        return self.option or self.name

    @property
    def emulated(self) -> bool:
        return self.name.endswith("_emulated")

    @property
    def four_way(self) -> bool:
        return "mersenne_quad" in self.kernels


class Ranking(NamedTuple):
    built_for: str
    backends: list[Backend]  # best first

    @property
    def features(self) -> frozenset[str]:
        """This CPU's. A build for another processor runs in an emulator that has them all."""
        if self.built_for != platform.machine():
            own = (backend.needs for backend in self.backends if backend.arch == self.built_for)
            return frozenset[str]().union(*own)
        flags = set(Path("/proc/cpuinfo").read_text().split())
        return frozenset(name for name, parts in FEATURES.items() if parts <= flags)

    def serving(self, family: str) -> list[Backend]:
        return [backend for backend in self.backends if family in backend.families]

    def running(self, family: str) -> list[Backend]:
        """Those that the module has for a family and that this CPU runs."""
        return [b for b in self.serving(family) if b.needs <= self.features and not b.emulated]

    def lesser(self, family: str) -> set[str]:
        """The values of `backend` that pick another of a family's back ends than `auto` does."""
        best, *others = self.running(family)
        return {backend.option for backend in others} - {best.option}

    def options(self) -> dict[str, bool]:
        """Every value of `backend` but `auto`, and whether this CPU has it."""
        present = {backend.option for backend in self.backends if backend.needs <= self.features}
        return {b.option: b.option in present for b in self.backends if b.option}


@functools.cache
def ranking(build: Path) -> Ranking:
    table = configparser.ConfigParser()
    table.read_string((build / "backends.ini").read_text())
    backends = [
        Backend(
            name,
            row["arch"],
            row["field"],
            row["option"],
            frozenset(row["needs"].split()),
            frozenset(row["kernels"].split()),
            frozenset(row["families"].split()),
        )
        for name, row in table.items()
        if name != table.default_section
    ]
    return Ranking(table[table.default_section]["built_for"], backends)
