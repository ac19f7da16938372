"""Notices a row that a busy neighbour has disturbed, and measures it again.

A neighbour can slow every batch of a row, and its two sides unequally. So each program also reports
its pace: the time of a fixed piece of work, from common/pace.c.
"""

import math
from collections.abc import Callable
from typing import TypeVar

TOLERANCE = 1.08

Measured = TypeVar("Measured")


class Pace:
    def __init__(self, attempts: int) -> None:
        self.attempts, self.best = attempts, math.inf
        self.kept: list[tuple[str, float]] = []

    def note(self, pace: float) -> None:
        self.best = min(self.best, pace)

    def steady(self, row: str, measure: Callable[[], tuple[float, Measured]]) -> Measured:
        """The first undisturbed attempt, or else the least disturbed. Results play no part."""
        tried = []
        for _ in range(self.attempts):
            tried.append(measure())
            self.note(tried[-1][0])
            if tried[-1][0] <= self.best * TOLERANCE:
                break
        pace, measured = min(tried, key=lambda attempt: attempt[0])
        self.kept.append((row, pace))
        return measured

    def disturbed(self) -> list[str]:
        """By the best pace of the whole run, which an early row could not know."""
        slow = ((row, pace / self.best) for row, pace in self.kept)
        return [f"{row}: {ratio - 1:.0%} slow" for row, ratio in slow if ratio > TOLERANCE]
