"""Notes which entries of fastec's dispatch tables libcrypto calls."""

import ctypes
import itertools
import mmap
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_void_p, cast

from harness.libcrypto import pointers

OPERATIONS = range(1, 23)

# No dispatch function has more arguments, and each of them fits a machine word.
Function = ctypes.CFUNCTYPE(c_size_t, *[c_size_t] * 8)


class Entry(ctypes.Structure):
    _fields_ = [("id", c_int), ("function", c_void_p)]


class Algorithm(ctypes.Structure):
    _fields_ = [
        ("names", c_char_p),
        ("properties", c_char_p),
        ("entries", POINTER(Entry)),
        ("description", c_char_p),
    ]


def entries(provider):
    """Each entry, with its operation, first name, format and number."""
    for operation in OPERATIONS:
        found = pointers.OSSL_PROVIDER_query_operation(provider, operation, byref(c_int()))
        algorithms = cast(found, POINTER(Algorithm)) if found else ()
        for algorithm in itertools.takewhile(lambda each: each.names, algorithms):
            name = algorithm.names.decode().split(":")[0].upper()
            clauses = algorithm.properties.decode().lower().split(",")
            form = ",".join(x for x in clauses if x.startswith(("output", "input", "structure")))
            for entry in itertools.takewhile(lambda each: each.id, algorithm.entries):
                yield (operation, name, form, entry.id), entry


class Watch:
    """Replaces every entry, so it must come before the first fetch."""

    def __init__(self, provider):
        self.reached, self.callbacks = set(), {}
        protect = ctypes.CDLL(None).mprotect
        for name, entry in entries(provider):
            page = (ctypes.addressof(entry) + Entry.function.offset) & -mmap.PAGESIZE
            assert protect(c_void_p(page), mmap.PAGESIZE, mmap.PROT_READ | mmap.PROT_WRITE) == 0
            self.callbacks[name] = self._noting(name, Function(entry.function))
            entry.function = cast(self.callbacks[name], c_void_p)

    def _noting(self, name, function):
        def call(*arguments):
            self.reached.add(name)
            return function(*arguments)

        return Function(call)
