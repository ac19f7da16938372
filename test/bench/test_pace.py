"""The benchmark's choice among attempts at a row."""

from report.pace import Pace


def play(pace, row, *attempts):
    """The attempt that was kept, and how many were left untried."""
    left = list(attempts)
    return pace.steady(row, lambda: left.pop(0)), len(left)


def test_a_disturbed_row_is_measured_until_it_is_not():
    pace = Pace(attempts=4)
    pace.note(100)
    assert play(pace, "quiet", (103, "a"), (100, "b")) == ("a", 1)
    assert play(pace, "noisy", (140, "a"), (120, "b"), (101, "c"), (100, "d")) == ("c", 1)
    assert pace.disturbed() == []


def test_a_row_that_stays_disturbed_is_named():
    pace = Pace(attempts=3)
    pace.note(100)
    assert play(pace, "noisy", (140, "a"), (120, "b"), (130, "c"), (100, "d")) == ("b", 1)
    assert pace.disturbed() == ["noisy: 20% slow"]


def test_a_later_row_shows_that_an_earlier_one_was_disturbed():
    pace = Pace(attempts=2)
    assert play(pace, "early", (150, "a")) == ("a", 0)
    assert play(pace, "late", (100, "b")) == ("b", 0)
    assert pace.disturbed() == ["early: 50% slow"]
