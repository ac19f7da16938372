"""Plays one side of a comparison: player.py LIBCRYPTO CONFIG [ALLOCATOR].

Python's own modules may use libcrypto, so what must come first in a process comes before them.
"""

import ctypes
import importlib
import sys

allocator = ctypes.CDLL(sys.argv[3]) if sys.argv[3:] else None
assert allocator is None or allocator.allocator_install()
assert ctypes.CDLL(sys.argv[1]).OSSL_LIB_CTX_load_config(None, sys.argv[2].encode()) > 0
importlib.import_module("sequences").main(allocator)
