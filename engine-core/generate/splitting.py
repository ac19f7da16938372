"""Digit maps and tables for multiplicative splitting, for any group. See splitting/table.h."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from .ctext import initialiser, word_array, word_count, words

CARRY_BIAS = 8
ROWS_MAX = 128
MULTIPLIERS_MAX = 7
COLUMNS_MAX = 256

# For a public key's table, unless its curve names another. Chosen with the benchmark's "tables".
KEY_MAP = "241 3"

Element = TypeVar("Element")


class Group(Protocol[Element]):
    def add(self, a: Element, b: Element) -> Element:
        """a + b, also for a = b. It is never asked for the identity."""

    def entry(self, a: Element) -> list[int]:
        """The words that stand for a in a table."""


class Split(NamedTuple):
    """A residue as sign * multiplier * (the column's value)."""

    sign: int
    multiplier: int
    column: int


@dataclass(frozen=True)
class DigitMap:
    radix: int
    multipliers: int
    columns: list[int]  # the value of each, in [1, radix)
    splits: list[Split]  # of each residue

    def carry(self, digit: int) -> int:
        """What the next digit gains when this one, in or near [0, radix), is split."""
        sign, multiplier, column = self.splits[digit % self.radix]
        return (digit - sign * multiplier * self.columns[column]) // self.radix

    def carries(self) -> range:
        """Every carry that can arise, the zero that enters the first row included."""
        low = high = 0
        while True:
            found = [self.carry(digit) for digit in range(low, self.radix + high)]
            if low <= min(found) and max(found) <= high:
                return range(low, high + 1)
            low, high = min(low, *found), max(high, *found)

    def steps(self) -> list[tuple[int, int, int]]:
        """Sums of two columns that fill a row from its column 0, each as (result, a, b). A value
        that is no sum of two smaller ones is worked out in its own column.
        """
        known = {1: self.columns.index(1)}

        def operands(value: int, own: int) -> list[tuple[int, int]]:
            for part, column in known.items():
                if value - part in known:
                    return [(column, known[value - part])]
            if value % 2 == 0:
                return [*operands(value // 2, own), (own, own)]
            part = max(part for part in known if part < value)
            return [*operands(value - part, own), (own, known[part])]

        found = []
        for value in sorted(self.columns)[1:]:
            own = self.columns.index(value)
            found += [(own, a, b) for a, b in operands(value, own)]
            known[value] = own
        return found

    def code(self, digit: int) -> int:
        sign, multiplier, column = self.splits[digit % self.radix]
        carry = self.carry(digit) + CARRY_BIAS
        if not (0 <= carry < 16 and multiplier <= MULTIPLIERS_MAX and column < COLUMNS_MAX):
            raise ValueError(f"the map for radix {self.radix} does not fit 16-bit codes")
        return carry | multiplier << 4 | (sign < 0) << 7 | column << 8


def check_radix(radix: int, multipliers: int) -> None:
    if not 1 <= multipliers <= MULTIPLIERS_MAX:
        raise ValueError(f"the largest multiplier must be from 1 to {MULTIPLIERS_MAX}")
    if radix > 2 * multipliers * COLUMNS_MAX + 1:
        raise ValueError(f"the radix {radix} needs more than {COLUMNS_MAX} columns")
    if radix <= 2 * multipliers or any(radix % d == 0 for d in range(2, radix)):
        raise ValueError(f"the radix {radix} must be a prime above twice the largest multiplier")


def euclidean_map(radix: int, multipliers: int) -> DigitMap:
    """Algorithm 7 of Robert, Negre and Plantard, "Efficient fixed base exponentiation and scalar
    multiplication based on a multiplicative splitting exponent recoding", with c = multipliers + 1.
    Column j - 1 is the inverse of j.
    """
    check_radix(radix, multipliers)
    splits = [Split(1, 0, 0)]
    for residue in range(1, radix):
        r0, r1, v0, v1 = radix, residue, 0, 1
        while r1 > multipliers:
            r0, r1, v0, v1 = r1, r0 % r1, v1, v0 - r0 // r1 * v1
        splits.append(Split(1 if v1 > 0 else -1, r1, abs(v1) - 1))
    count = max(split.column for split in splits) + 1
    return DigitMap(radix, multipliers, [pow(j + 1, -1, radix) for j in range(count)], splits)


def tiling_map(radix: int, multipliers: int) -> DigitMap:
    """A map in which every non-zero residue has exactly one split, so that rows are shortest.

    One column decides its neighbours: a residue that only one remaining column could cover forces
    that column. Where nothing is forced, the symmetry of the group makes any choice as good.
    """
    check_radix(radix, multipliers)
    factors = [(sign, m) for m in range(1, multipliers + 1) for sign in (1, -1)]
    inverses = [pow(m, -1, radix) for m in range(1, multipliers + 1)]
    splits = {0: Split(1, 0, 0)}
    columns: list[int] = []

    def free(value: int) -> bool:
        return all(sign * m * value % radix not in splits for sign, m in factors)

    def options(residue: int) -> list[int]:
        values = (residue * inverse % radix for inverse in inverses)
        return [min(value, radix - value) for value in values if free(value)]

    while len(splits) < radix:
        fewest = min((options(r) for r in range(1, radix // 2 + 1) if r not in splits), key=len)
        if not fewest:
            raise ValueError(
                f"found no tiling of radix {radix} by {multipliers} multipliers: "
                "try another radix, or add 'euclidean'"
            )
        for sign, m in factors:
            splits[sign * m * fewest[0] % radix] = Split(sign, m, len(columns))
        columns.append(fewest[0])
    return DigitMap(radix, multipliers, columns, [splits[r] for r in range(radix)])


def parse_map(text: str) -> DigitMap:
    """Reads "RADIX MULTIPLIERS": an exact tiling, or euclidean_map() if "euclidean" follows."""
    match = re.fullmatch(r"\s*(\d+)[\s,]+(\d+)(\s+euclidean)?\s*", text)
    if not match:
        raise ValueError(f"'{text}' is not a radix and a largest multiplier, such as '97 4'")
    return (euclidean_map if match[3] else tiling_map)(int(match[1]), int(match[2]))


class Shape(NamedTuple):
    rows: int
    top_columns: int


def table_shape(digits: DigitMap, largest: int, order: int) -> Shape:
    """The shape for scalars up to `largest`: the fewest rows that leave a top row below the radix.

    Checks that no sum in the evaluator can reach the order, which keeps its additions ordinary.
    """
    radix, carries = digits.radix, digits.carries()
    rows = 1
    while largest // radix**rows >= radix:
        rows += 1
    while rows > 0:
        top = max(largest // radix**rows + carries[-1], -carries[0], 1)
        below = digits.multipliers * max(digits.columns) * (radix**rows - 1) // (radix - 1)
        if top * radix**rows + below < order and rows <= ROWS_MAX:
            return Shape(rows, top)
        rows -= 1
        if largest // radix**rows > 16 * radix:
            break
    raise ValueError(
        f"radix {radix} does not suit this group: it takes more than {ROWS_MAX} rows, "
        "or their sums could reach the order"
    )


def table_entries(
    group: Group[Element], base: Element, digits: DigitMap, shape: Shape
) -> list[int]:
    def multiples(count: int) -> Sequence[Element]:
        found = [base]
        while len(found) < count:
            found.append(group.add(found[-1], base))
        return found

    half = digits.radix // 2
    entries = []
    for _ in range(shape.rows):
        row = multiples(max(half + 1, *digits.columns))
        entries += [word for value in digits.columns for word in group.entry(row[value - 1])]
        base = group.add(row[half - 1], row[half])
    return entries + [word for a in multiples(shape.top_columns) for word in group.entry(a)]


def map_source(name: str, digits: DigitMap) -> str:
    """Defines `static const struct splitting_map name`."""
    radix, carries = digits.radix, digits.carries()
    codes = [0] * (CARRY_BIAS + carries[0])
    codes += [digits.code(digit) for digit in range(carries[0], radix + carries[-1])]
    blocks = -(-len(codes) // 16)
    packed = words(sum(code << 16 * i for i, code in enumerate(codes)), 4 * blocks)
    chunk_digits = max(i for i in range(1, 64) if radix**i < 1 << 63)
    shift = 64 - (radix**chunk_digits).bit_length()
    chunk = radix**chunk_digits << shift
    fields = initialiser(
        radix=radix,
        multipliers=digits.multipliers,
        columns=len(digits.columns),
        carry_max=max(1, *map(abs, carries)),
        steps=f"{name}_steps",
        codes=f"{name}_codes",
        blocks=blocks,
        radix_reciprocal=hex((1 << 64) // radix),
        chunk=hex(chunk),
        chunk_reciprocal=hex(((1 << 128) - 1) // chunk - (1 << 64)),
        chunk_shift=shift,
        chunk_digits=chunk_digits,
    )
    steps = ", ".join("{{{}, {}, {}}}".format(*step) for step in [*digits.steps(), (0, 0, 0)])
    return word_array(f"{name}_codes", packed) + (
        f"static const struct splitting_step {name}_steps[] = {{{steps}}};\n"
        f"static const struct splitting_map {name} = {fields};\n"
    )


class Layout(NamedTuple):
    """All of a table but its entries."""

    digits: DigitMap
    shape: Shape
    entry_words: int
    largest: int  # of the scalars
    order: int = 0  # if they are folded by it

    def source(self, name: str, entries: Sequence[int] = ()) -> str:
        """Defines `const struct splitting_table name`."""
        scalar_words = word_count(self.largest.bit_length())
        fields = initialiser(
            map=f"&{name}_map",
            rows=self.shape.rows,
            top_columns=self.shape.top_columns,
            entry_words=self.entry_words,
            entries=f"{name}_entries" if entries else "NULL",
            scalar_words=scalar_words,
            order=f"{name}_order" if self.order else "NULL",
        )
        return (
            '#include "splitting/table.h"\n'
            + map_source(f"{name}_map", self.digits)
            + (word_array(f"{name}_order", words(self.order, scalar_words)) if self.order else "")
            + (word_array(f"{name}_entries", entries) if entries else "")
            + f"const struct splitting_table {name} = {fields};\n"
        )


def table_layout(digits: DigitMap, entry_words: int, order: int, largest: int = 0) -> Layout:
    """For scalars up to `largest`, or else for all."""
    shape = table_shape(digits, largest or order // 2, order)
    return Layout(digits, shape, entry_words, largest or order, 0 if largest else order)


def table_source(
    name: str, group: Group[Element], base: Element, order: int, digits: DigitMap, largest: int = 0
) -> str:
    layout = table_layout(digits, len(group.entry(base)), order, largest)
    return layout.source(name, table_entries(group, base, digits, layout.shape))
