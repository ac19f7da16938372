"""The greatest value of a linear form over a box, given some forms that are zero.

Adding any multiple of a zero form changes no value, so the box's bound on any such sum is valid.
Soundness rests on that alone. The multiples are found by the dual simplex method.
"""

from random import Random
from typing import Optional

from gmpy2 import mpq

from .forms import UNIT, Interval

Linear = dict[int, mpq]

ROUNDS = 60
LITTLE_BITS = 2048  # a bound may hold by as little as one part in the square of a prime


def box_maximum(form: Linear, boxes: list[Interval]) -> mpq:
    return sum((times * boxes[atom][times > 0] for atom, times in form.items()), mpq(0))


def eliminate(form: Linear, atom: int, zero: Linear) -> Linear:
    """The form without this atom, by a multiple of a zero form that has it."""
    if atom not in form:
        return form
    factor, result = -form[atom] / zero[atom], dict(form)
    for other, times in zero.items():
        result[other] = result.get(other, mpq(0)) + factor * times
    return {other: times for other, times in result.items() if times}


def best_pivot(form: Linear, zero: Linear, boxes: list[Interval]) -> Optional[int]:
    """The atom whose elimination gives the least bound. The bound is convex in the multiple, and
    its slope grows wherever a coefficient changes sign.
    """
    slope = sum((times * boxes[atom][times < 0] for atom, times in zero.items()), mpq(0))
    corners = [
        (-form.get(atom, mpq(0)) / times, abs(times) * (boxes[atom][1] - boxes[atom][0]), atom)
        for atom, times in zero.items()
        if boxes[atom][0] < boxes[atom][1]
    ]
    for _, rise, atom in sorted(corners):
        slope += rise
        if slope >= 0:
            return atom
    return None


def can_be_zero(form: Linear, boxes: list[Interval]) -> bool:
    negated = {atom: -times for atom, times in form.items()}
    return bool(box_maximum(form, boxes) >= 0 and box_maximum(negated, boxes) >= 0)


def perturbed(form: Linear, zeros: list[Linear], boxes: list[Interval]) -> Linear:
    """Ties would stall the search. So each atom adds a little of its own, never negative."""
    result, random = {UNIT: mpq(0), **form}, Random(0)
    for atom in sorted(set().union(*zeros)):
        low, high = boxes[atom]
        little = mpq(random.getrandbits(32) + 1, 1 << LITTLE_BITS + (high - low).bit_length())
        result[atom] = result.get(atom, mpq(0)) + little
        result[UNIT] -= little * low
    return result


def maximum(form: Linear, zeros: list[Linear], boxes: list[Interval]) -> Optional[mpq]:
    """An upper bound, or None if the forms cannot all be zero."""
    form = perturbed(form, zeros, boxes)
    pivots: dict[int, Optional[int]] = {}
    for _ in range(ROUNDS):
        before = dict(pivots)
        for i in reversed(range(len(zeros))):
            zero = zeros[i]
            if not can_be_zero(zero, boxes):
                return None
            pivot = pivots[i] = best_pivot(form, zero, boxes)
            if pivot is not None and pivot != before.get(i):
                form = eliminate(form, pivot, zero)
                zeros = [x if x is zero else eliminate(x, pivot, zero) for x in zeros]
        if pivots == before:
            break
    return box_maximum(form, boxes)
