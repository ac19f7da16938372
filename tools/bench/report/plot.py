"""Time against table size, as SVG."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from .results import Result

WIDTH, HEIGHT = 720, 420
LEFT, RIGHT, TOP, BOTTOM = 56, 700, 64, 372
LEGEND, LETTER = 46, 6  # the legend's height on the page, and a letter's usual width
# From Okabe and Ito's palette, which survives colour blindness.
COLOURS = ("#0072b2", "#56b4e9", "#d55e00", "#009e73", "#cc79a7")


@dataclass(frozen=True, order=True)
class Sample:
    bytes: int
    ns: float
    method: str
    parameters: str
    budget: str = ""  # that ships this table


def frontier(samples: list[Sample]) -> list[Sample]:
    """Those that no smaller table beats."""
    best: list[Sample] = []
    for sample in sorted(samples):
        if not best or sample.ns < best[-1].ns:
            best.append(sample)
    return best


def element(tag: str, content: str = "", **attributes: object) -> str:
    listed = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{content}</{tag}>" if content else f"<{tag}{listed}/>"


def label(text: str, x: float, y: float, anchor: str = "middle", **more: object) -> str:
    return element("text", escape(text), x=x, y=y, text_anchor=anchor, **more)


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
            yield element("line", x1=x, x2=x, y1=TOP, y2=BOTTOM, stroke="#e4e4e4")
            yield label(f"{2**power:g}", x, BOTTOM + 18)
        for time in self.times:
            y = self.y(time * 1e3)
            yield element("line", x1=LEFT, x2=RIGHT, y1=y, y2=y, stroke="#e4e4e4")
            yield label(str(time), LEFT - 8, y + 4, "end")
        yield label("Table size, KiB", (LEFT + RIGHT) / 2, HEIGHT - 10)
        yield label("Time, µs", -(TOP + BOTTOM) / 2, 18, transform="rotate(-90)")


@dataclass
class Plot(Result):
    samples: list[Sample]

    def series(self) -> dict[str, list[Sample]]:
        methods = dict.fromkeys(sample.method for sample in self.samples)
        return {name: [each for each in self.samples if each.method == name] for name in methods}

    def markdown(self) -> str:
        return f"![{self.title}]({self.name}.svg)"

    def draw_legend(self) -> Iterator[str]:
        x = LEFT
        for colour, name in zip(itertools.cycle(COLOURS), self.series()):
            yield dot(x, LEGEND, colour) + label(name, x + 9, LEGEND + 4, "start")
            x += LETTER * len(name) + 36
        if any(sample.budget for sample in self.samples):
            yield ring(x, LEGEND) + label("shipped", x + 12, LEGEND + 4, "start")

    def draw(self) -> Iterator[str]:
        axes = Axes(self.samples)
        yield element("rect", width=WIDTH, height=HEIGHT, fill="white")
        yield label(self.title, WIDTH / 2, 24, font_size=15)
        yield from axes.draw()
        yield from self.draw_legend()
        for colour, samples in zip(itertools.cycle(COLOURS), self.series().values()):
            points = " ".join("{},{}".format(*axes.place(each)) for each in frontier(samples))
            yield element("polyline", points=points, fill="none", stroke=colour, stroke_width=1.5)
            yield from (dot(*axes.place(sample), colour) for sample in samples)
        yield from (ring(*axes.place(sample)) for sample in self.samples if sample.budget)

    def files(self) -> dict[str, str]:
        svg = element(
            "svg",
            "\n" + "\n".join(self.draw()) + "\n",
            xmlns="http://www.w3.org/2000/svg",
            width=WIDTH,
            height=HEIGHT,
            viewBox=f"0 0 {WIDTH} {HEIGHT}",
            font_family="Helvetica, Arial, DejaVu Sans, sans-serif",
            font_size=12,
        )
        return {f"{self.name}.svg": svg + "\n"}
