"""Checks a splitting table and its recoder, as table_commands.h shows them, for any group."""

from harness.drive import ask


class Table:
    def __init__(self, program, *options):
        self.program, self.options = program, options
        answer = ask(program, [("table",)], *options)[0]
        self.radix, self.multipliers, self.columns, self.rows, *self.entries = answer

    def check_entries(self, base, add, entry_of):
        """Recomputes every entry by repeated addition, and returns the values of the columns."""

        def multiples(count):
            found = [base]
            while len(found) < count:
                found.append(add(found[-1], base))
            return found

        first = [entry_of(element) for element in multiples(self.radix)]
        values = [first.index(entry) + 1 for entry in self.entries[: self.columns]]
        expected = []
        for _ in range(self.rows):
            row = multiples(self.radix)
            expected += [entry_of(row[value - 1]) for value in values]
            base = row[-1]
        expected += map(entry_of, multiples(len(self.entries) - len(expected)))
        assert self.entries == expected
        return values

    def recode(self, scalars):
        """For each scalar, its digits as (sign, multiplier, column)."""
        answers = ask(self.program, [("recode", k) for k in scalars], *self.options)
        return [list(zip([1 - 2 * bit for bit in a[0::3]], a[1::3], a[2::3])) for a in answers]

    def value(self, digits, values):
        """The integer that the digits stand for."""
        *lower, (sign, multiplier, column) = digits
        assert multiplier <= 1 and column < len(self.entries) - self.rows * self.columns
        total = sign * multiplier * (column + 1)
        for sign, multiplier, column in reversed(lower):
            assert multiplier <= self.multipliers
            total = total * self.radix + sign * multiplier * values[column]
        return total

    def awkward_scalars(self, rng, limit, count):
        """Scalars whose digits sit at the ends of their range, where carries run."""
        radix = self.radix
        ends = [0, 0, 1, radix - 1, radix - 1, radix - 2, radix // 2, radix // 2 + 1]
        for _ in range(count):
            length = rng.randrange(1, self.rows + 2)
            yield sum(rng.choice(ends) * radix**i for i in range(length)) % limit
        for i in range(self.rows + 1):
            yield from ((radix**i + offset) % limit for offset in (-1, 0))
