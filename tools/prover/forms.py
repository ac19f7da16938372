"""Affine forms: sums of unknown integers, called atoms, with integer coefficients."""

from collections.abc import Iterable, Mapping
from typing import Optional, Union

UNIT = 0  # the atom whose value is 1

Interval = tuple[int, int]  # with both ends


class Form:
    """It is never changed once it is made, and has no coefficient of zero."""

    __slots__ = ("terms",)

    def __init__(self, terms: Mapping[int, int]) -> None:
        self.terms = {atom: times for atom, times in terms.items() if times}

    @staticmethod
    def of(value: Union["Form", int]) -> "Form":
        return value if isinstance(value, Form) else Form({UNIT: value})

    @staticmethod
    def sum(parts: Iterable[tuple[int, "Form"]]) -> "Form":
        """Of forms, each with a factor."""
        total: dict[int, int] = {}
        for factor, form in parts:
            for atom, times in form.terms.items():
                total[atom] = total.get(atom, 0) + factor * times
        return Form(total)

    def __add__(self, other: Union["Form", int]) -> "Form":
        return Form.sum([(1, self), (1, Form.of(other))])

    def __sub__(self, other: Union["Form", int]) -> "Form":
        return Form.sum([(1, self), (-1, Form.of(other))])

    def __mul__(self, factor: int) -> "Form":
        return Form.sum([(factor, self)])

    def __mod__(self, modulus: int) -> "Form":
        return Form({atom: times % modulus for atom, times in self.terms.items()})

    def constant(self) -> Optional[int]:
        return self.terms.get(UNIT, 0) if self.terms.keys() <= {UNIT} else None

    def at(self, values: list[int]) -> int:
        return sum(times * values[atom] for atom, times in self.terms.items())

    def over(self, boxes: list[Interval]) -> Interval:
        """Its least and greatest value, with each atom anywhere in its own interval."""
        terms = self.terms.items()
        low = sum(times * boxes[atom][times < 0] for atom, times in terms)
        return low, sum(times * boxes[atom][times > 0] for atom, times in terms)
