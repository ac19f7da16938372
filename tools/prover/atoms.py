"""The unknown integers of one case of a proof, and all that is known of them.

An atom is an input, a product of two atoms, or the quotient or remainder of a form by a power of
two. Each lies in an interval. A division x = M q + r is used in two directions:

- Replacing each r by x - M q *expands* a form. Equations are checked on expanded forms, in which a
  carry that is passed on cancels.
- Replacing each q by (x - r) / M *relaxes* it. Bounds are found on relaxed forms, whose atoms are
  nearly independent.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Optional

from gmpy2 import mpq

from . import bounds
from .forms import UNIT, Form, Interval
from .words import Unproved

CASES_MAX = 4  # into which one word may split a proof


class Impossible(Exception):
    """No input reaches this case."""


class Division(NamedTuple):
    dividend: Form
    divisor: int
    remainder: Form


class Atoms:
    def __init__(self, choices: list[int]) -> None:
        """The first splits take these values. The other values of later ones join `pending`."""
        self.choices, self.splits = list(choices), 0
        self.pending: list[list[int]] = []
        self.boxes: list[Interval] = [(1, 1)]
        self.expansions = [Form.of(1)]
        self.definitions: list[Optional[Callable[[list[int]], int]]] = [lambda _: 1]
        self.quotients: dict[int, Division] = {}
        self.products: dict[tuple[int, int], Form] = {}
        self.remainders: dict[tuple[int, frozenset[tuple[int, int]]], Form] = {}
        self.wraps: list[Form] = []  # quotients that may matter though no result has them
        self.facts: list[Form] = []  # each is zero
        self.relaxed_facts: list[bounds.Linear] = []

    def new(self, box: Interval, definition: Optional[Callable[[list[int]], int]] = None) -> Form:
        """An input has no definition. Any other atom's gives its value from those before it."""
        form = Form({len(self.boxes): 1})
        self.boxes.append(box)
        self.expansions.append(form)
        self.definitions.append(definition)
        return form

    def assume(self, form: Form, box: Interval) -> None:
        self.facts.append(form - self.new(box, form.at))

    def expand(self, form: Form) -> Form:
        return Form.sum((times, self.expansions[atom]) for atom, times in form.terms.items())

    def product_of_atoms(self, a: int, b: int) -> Form:
        if a == UNIT:
            return Form({b: 1})
        if (a, b) not in self.products:
            ends = [x * y for x in self.boxes[a] for y in self.boxes[b]]
            self.products[a, b] = self.new((min(ends), max(ends)), lambda v: v[a] * v[b])
        return self.products[a, b]

    def product(self, x: Form, y: Form) -> Form:
        return Form.sum(
            (times * others, self.product_of_atoms(min(a, b), max(a, b)))
            for a, times in x.terms.items()
            for b, others in y.terms.items()
        )

    def remainder_of(self, expanded: Form, divisor: int) -> Optional[Form]:
        """If it is in range as it stands, or a congruent form was divided before."""
        residue = expanded % divisor
        low, high = residue.over(self.boxes)
        if low >= 0 and high < divisor:
            return residue
        return self.remainders.get((divisor, frozenset(residue.terms.items())))

    def known_remainder(self, expanded: Form, divisor: int) -> Optional[Form]:
        """That of x also follows from that of -1 - x."""
        if same := self.remainder_of(expanded, divisor):
            return same
        other = self.remainder_of(Form.of(-1) - expanded, divisor)
        return other and Form.of(divisor - 1) - other

    def divide(self, x: Form, divisor: int) -> tuple[Form, Form]:
        """The quotient, rounded down, and the remainder."""
        low, high = (end // divisor for end in x.over(self.boxes))
        if low == high:
            return Form.of(low), x - low * divisor

        expanded, index = self.expand(x), len(self.boxes)
        quotient = self.new((low, high), lambda values: x.at(values) // divisor)
        remainder = self.known_remainder(expanded, divisor)
        if remainder is None:
            remainder = self.new((0, divisor - 1), lambda values: x.at(values) % divisor)
            self.expansions[-1] = expanded - quotient * divisor
            self.remainders[divisor, frozenset((expanded % divisor).terms.items())] = remainder
        elif not ((exact := expanded - self.expand(remainder)) % divisor).terms:
            self.expansions[index] = Form({a: k // divisor for a, k in exact.terms.items()})
        self.quotients[index] = Division(x, divisor, remainder)
        return quotient, remainder

    def relax(self, form: Form) -> tuple[bounds.Linear, Interval]:
        """Also gives the best interval that any stage of it has: a quotient's own may be tight."""
        linear = {atom: mpq(times) for atom, times in form.terms.items()}
        best = form.over(self.boxes)
        low, high = mpq(best[0]), mpq(best[1])

        def change(atom: int, by: mpq) -> None:
            nonlocal low, high
            box, before = self.boxes[atom], linear.get(atom, mpq(0))
            after = linear[atom] = before + by
            low += after * box[after < 0] - before * box[before < 0]
            high += after * box[after > 0] - before * box[before > 0]

        for atom, (dividend, divisor, remainder) in reversed(self.quotients.items()):
            if times := linear.get(atom):
                change(atom, -times)
                for other, factor in (dividend - remainder).terms.items():
                    change(other, times * factor / divisor)
                best = max(best[0], int(math.ceil(low))), min(best[1], int(math.floor(high)))
        return {atom: times for atom, times in linear.items() if times}, best

    def facts_near(self, form: bounds.Linear) -> list[bounds.Linear]:
        """Those that share atoms with the form, directly or through others: one lane's."""
        self.relaxed_facts += [self.relax(x)[0] for x in self.facts[len(self.relaxed_facts) :]]
        atoms, count = set(form), -1
        while count < len(atoms):
            count = len(atoms)
            near = [x for x in self.relaxed_facts if (atoms & x.keys()) - {UNIT}]
            atoms.update(*near)
        return near

    def range_of(self, form: Form, enough: Callable[[Interval], bool]) -> Interval:
        """An interval that holds the form. It is tightened only until that is `enough`."""
        if enough(box := form.over(self.boxes)):
            return box
        linear, (low, high) = self.relax(form)
        for sign in (1, -1):
            if not enough((low, high)):
                signed = {atom: sign * times for atom, times in linear.items()}
                found = bounds.maximum(signed, self.facts_near(linear), self.boxes)
                if found is None:
                    raise Impossible
                end = sign * int(math.floor(found))
                low, high = (low, min(high, end)) if sign > 0 else (max(low, end), high)
        if low > high:
            raise Impossible
        return low, high

    def has_few_values(self, form: Form) -> bool:
        low, high = self.range_of(form, lambda box: box[1] - box[0] < CASES_MAX)
        return high - low < CASES_MAX

    def pin_carries(self) -> None:
        """Notes each carry that can have but one value: a bound does not know that it is whole."""
        for atom in self.quotients:
            if self.boxes[atom][1] - self.boxes[atom][0] < CASES_MAX:
                low, high = self.range_of(Form({atom: 1}), lambda box: box[0] == box[1])
                if low == high:
                    self.facts.append(Form({atom: 1}) - low)

    def check_possible(self) -> None:
        """The last resort of a case that fails: it may be one that no input reaches."""
        for wrap in filter(self.has_few_values, self.wraps):
            self.decide(wrap)
        for fact in self.facts:
            low, high = self.range_of(fact, lambda _: False)
            if not low <= 0 <= high:
                raise Impossible

    def decide(self, form: Form) -> int:
        """Takes one of the form's few values for this case, and leaves the others pending."""
        if (value := self.expand(form).constant()) is not None:
            return value
        if self.splits == len(self.choices):
            low, high = self.range_of(form, lambda box: box[0] == box[1])
            if high - low >= CASES_MAX:
                raise Unproved("a value that is lost or tested has too many cases")
            self.pending += [[*self.choices, other] for other in range(low + 1, high + 1)]
            self.choices.append(low)
        value = self.choices[self.splits]
        self.splits += 1
        self.facts.append(form - value)
        self.substitute(self.expand(form - value))
        return value

    def substitute(self, zero: Form) -> None:
        """Removes the newest atom that a zero form can be solved for from every expansion."""
        atom = max((a for a, times in zero.terms.items() if abs(times) == 1), default=UNIT)
        for i, form in enumerate(self.expansions if atom != UNIT else []):
            if times := form.terms.get(atom):
                self.expansions[i] = form - zero * (times * zero.terms[atom])

    def evaluate(self, inputs: list[int]) -> Optional[list[int]]:
        """Every atom's value for these inputs, or None if they are not in this case."""
        values: list[int] = []
        given = iter(inputs)
        for definition in self.definitions:
            values.append(definition(values) if definition else next(given))
        inside = all(low <= value <= high for value, (low, high) in zip(values, self.boxes))
        return values if inside and not any(fact.at(values) for fact in self.facts) else None
