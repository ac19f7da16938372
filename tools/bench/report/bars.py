"""Speed-ups as bars, in SVG."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from .results import Picture
from .svg import GRID, element, label, picture

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 290, 680, 44, 22


@dataclass
class Bars(Picture):
    speed_ups: dict[str, float]

    def draw(self) -> Iterator[str]:
        """The scale is logarithmic and starts at 1, so a bar's length is the gain."""
        powers = math.ceil(math.log2(max(2, *self.speed_ups.values())))
        bottom = TOP + ROW * len(self.speed_ups)

        def x(ratio: float) -> float:
            return round(LEFT + math.log2(max(ratio, 1)) / powers * (RIGHT - LEFT), 1)

        for tick in (2**power for power in range(powers + 1)):
            yield element("line", x1=x(tick), x2=x(tick), y1=TOP, y2=bottom, stroke=GRID)
            yield label(f"{tick}×", x(tick), bottom + 16)
        for row, (name, ratio) in enumerate(self.speed_ups.items()):
            y, length = TOP + ROW * row, round(x(ratio) - LEFT, 1)
            yield element("rect", x=LEFT, y=y + 4, width=length, height=ROW - 8, fill="#0072b2")
            yield label(name, LEFT - 8, y + 15, "end")
            yield label(f"{ratio:.1f}", x(ratio) + 5, y + 15, "start")

    def svg(self) -> str:
        return picture(self.title, WIDTH, TOP + ROW * len(self.speed_ups) + 28, self.draw())
