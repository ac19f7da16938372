"""Time against table size, as SVG."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from .results import Picture
from .svg import GRID, element, label, picture

WIDTH, HEIGHT = 720, 420
LEFT, RIGHT, TOP, BOTTOM = 64, 700, 64, 372
LEGEND, LETTER = 46, 6  # the legend's height on the page, and a letter's usual width
# From Okabe and Ito's palette, which survives colour blindness.
COLOURS = {
    "splitting (tiling)": "#0072b2",
    "splitting (paper)": "#56b4e9",
    "signed radix": "#d55e00",
    "signed comb": "#009e73",
    "radix": "#e69f00",
    "comb": "#cc79a7",
    "NAF": "#777777",
    "m0·m1": "#000000",
}


@dataclass(frozen=True, order=True)
class Sample:
    bytes: int
    ns: float
    method: str
    parameters: str
    scanned: bool
    shipped: str  # the budgets that ship this table, or "key"


def frontier(samples: list[Sample]) -> list[Sample]:
    """Those that no smaller table beats."""
    best: list[Sample] = []
    for sample in sorted(samples):
        if not best or sample.ns < best[-1].ns:
            best.append(sample)
    return best


def dot(x: float, y: float, colour: str) -> str:
    return element("circle", cx=x, cy=y, r=3, fill=colour)


def ring(x: float, y: float) -> str:
    return element("circle", cx=x, cy=y, r=6.5, fill="none", stroke="black")


class Axes:
    """Kilobytes on a logarithmic scale, and microseconds over the range measured."""

    def __init__(self, samples: list[Sample]) -> None:
        sizes = [math.log2(sample.bytes / 1024) for sample in samples]
        self.powers = range(math.floor(min(sizes)), math.ceil(max(sizes)) + 1)
        times = [sample.ns / 1e3 for sample in samples]
        fastest, slowest = math.floor(min(times)), math.ceil(max(times))
        steps = (factor * 10**power for power in itertools.count() for factor in (1, 2, 5))
        step = next(step for step in steps if 9 * step >= slowest - fastest)
        self.times = range(fastest // step * step, slowest + step, step)

    def x(self, size: float) -> float:
        share = (math.log2(size / 1024) - self.powers[0]) / (len(self.powers) - 1)
        return round(LEFT + share * (RIGHT - LEFT), 1)

    def y(self, ns: float) -> float:
        share = (ns / 1e3 - self.times[0]) / (self.times[-1] - self.times[0])
        return round(BOTTOM - share * (BOTTOM - TOP), 1)

    def place(self, sample: Sample) -> tuple[float, float]:
        return self.x(sample.bytes), self.y(sample.ns)

    def draw(self) -> Iterator[str]:
        for power in self.powers:
            x = self.x(1024 * 2**power)
            yield element("line", x1=x, x2=x, y1=TOP, y2=BOTTOM, stroke=GRID)
            yield label(f"{2**power:g}", x, BOTTOM + 18)
        for time in self.times:
            y = self.y(time * 1e3)
            yield element("line", x1=LEFT, x2=RIGHT, y1=y, y2=y, stroke=GRID)
            yield label(str(time), LEFT - 8, y + 4, "end")
        yield label("Table size, KiB", (LEFT + RIGHT) / 2, HEIGHT - 10)
        yield label("Time, µs", -(TOP + BOTTOM) / 2, 18, transform="rotate(-90)")


@dataclass
class Plot(Picture):
    samples: list[Sample]

    def series(self) -> dict[str, list[Sample]]:
        methods = (name for name in COLOURS if any(x.method == name for x in self.samples))
        return {name: [each for each in self.samples if each.method == name] for name in methods}

    def draw_legend(self) -> Iterator[str]:
        x = LEFT
        for name in self.series():
            yield dot(x, LEGEND, COLOURS[name]) + label(name, x + 7, LEGEND + 4, "start")
            x += LETTER * len(name) + 20
        if any(sample.shipped for sample in self.samples):
            yield ring(x, LEGEND) + label("shipped", x + 10, LEGEND + 4, "start")

    def draw(self) -> Iterator[str]:
        axes = Axes(self.samples)
        yield from axes.draw()
        yield from self.draw_legend()
        for name, samples in self.series().items():
            colour = COLOURS[name]
            points = " ".join("{},{}".format(*axes.place(each)) for each in frontier(samples))
            yield element("polyline", points=points, fill="none", stroke=colour, stroke_width=1.5)
            yield from (dot(*axes.place(sample), colour) for sample in samples)
        yield from (ring(*axes.place(sample)) for sample in self.samples if sample.shipped)

    def svg(self) -> str:
        return picture(self.title, WIDTH, HEIGHT, self.draw())
