"""Writes the table of exponents.c's Example 4 (R = 89, c = 8) over the integers."""

import sys
from pathlib import Path

from generate.splitting import euclidean_map, table_source


class Integers:
    def add(self, a, b):
        return a + b

    def entry(self, a):
        return [a]


source = table_source("example_table", Integers(), 1, 1 << 62, euclidean_map(89, 7), 89**5 - 1)
Path(sys.argv[1]).write_text(source)
