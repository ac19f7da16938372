"""What a section yields."""

from dataclasses import dataclass, field
from typing import Optional, Union

Cell = Union[str, float, None]


@dataclass
class Result:
    name: str  # of its place in the manual
    title: str
    missed: list[str] = field(default_factory=list, init=False)

    def markdown(self) -> str:
        raise NotImplementedError


class Picture(Result):
    def path(self) -> str:
        return f"plots/{self.name}.svg"

    def markdown(self) -> str:
        return f"![{self.title}]({self.path()})"


@dataclass
class Skipped(Result):
    reason: str

    def markdown(self) -> str:
        return f"Not measured: {self.reason}."


class Failed(Skipped):
    pass


@dataclass
class Table(Result):
    columns: dict[str, str]  # the format of each, which is empty for text
    rows: list[list[Cell]] = field(default_factory=list, init=False)

    def add(self, *cells: Cell) -> None:
        self.rows.append(list(cells))

    def at_least(self, what: str, value: float, target: Optional[float]) -> None:
        if target is not None and value < target:
            self.missed.append(f"{what}: {value:.4g}, and should be at least {target:.4g}")

    def at_most(self, what: str, value: float, target: Optional[float]) -> None:
        if target is not None and value > target:
            self.missed.append(f"{what}: {value:.4g}, and should be at most {target:.4g}")

    def markdown(self) -> str:
        """Leaves out the columns that are empty."""
        columns = [
            [title, "--:" if form else "---"]
            + ["" if cell is None else format(cell, form) for cell in cells]
            for (title, form), cells in zip(self.columns.items(), zip(*self.rows))
            if any(cell is not None for cell in cells)
        ]
        return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns))
