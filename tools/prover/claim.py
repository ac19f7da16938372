"""What is claimed of one routine."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Any

from .routine import Routine
from .words import ONES, Words

Arrays = dict[str, list[int]]  # the words of some arguments

EDGES = [0, 1, 2**32 - 1, 2**32, 2**52 - 1, 2**63 - 1, 2**63, ONES - 1, ONES]


def edge_between(random: Random, low: int, high: int) -> int:
    """Often an end, or a word with long runs of ones and zeros."""
    choice = random.randrange(6)
    if choice < 2:
        return min(high, max(low, (low, high)[choice] + random.choice([0, 0, -1, 1, -19, 19])))
    shaped = random.choice(EDGES) >> random.choice([0, 0, random.randrange(64)])
    return shaped if choice < 4 and low <= shaped <= high else random.randint(low, high)


@dataclass(frozen=True)
class Claim(ABC):
    name: str
    backend: str
    routine: Routine

    @abstractmethod
    def prove(self) -> int:
        """Returns the number of cases, or raises Unproved."""

    @abstractmethod
    def words(self) -> Words[Any]:
        """Fresh words of the kind that the proof uses."""

    @abstractmethod
    def sample(self, random: Random) -> Arrays:
        """Inputs that meet the claim's conditions."""

    @abstractmethod
    def holds_for(self, inputs: Arrays, outputs: Arrays) -> bool:
        """Whether the claim is true of one run, by plain arithmetic."""

    def model(self, inputs: Arrays) -> Arrays:
        """The outputs that the rules give for these inputs."""
        words = self.words()
        given = {name: [words.constant(x) for x in array] for name, array in inputs.items()}
        outputs = self.routine.run(words, given)
        return {name: [words.known(x) or 0 for x in array] for name, array in outputs.items()}
