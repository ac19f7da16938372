"""What a routine promises. It is printed as JSON in a comment at the routine's head."""

import json
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Meaning:
    """What a routine computes. Operands are unsigned integers of `words` 64-bit words, least
    significant first. Expressions are Python's, over the operands and the constants.
    """

    equation: str  # between the result as it is left and the inputs as they were found
    modulo: str  # what may divide the difference of the equation's sides
    constants: dict[str, str]
    words: int
    requires: list[str]  # of the inputs
    ensures: list[str]  # of the result
    aliasing: dict[str, list[str]]  # each operand that is written, and those that it may overlap


@dataclass(frozen=True)
class Footprint:
    """What a routine touches. It reads only its operands and constants, and writes only its result
    and the following.
    """

    pointers: dict[str, str]  # the register that holds each operand's address
    changes: list[str]  # every register that it does not preserve
    stack: int  # how many bytes it uses below its return address


@dataclass(frozen=True)
class Contract:
    routine: str
    meaning: Meaning
    footprint: Footprint

    def comment(self) -> str:
        terms = {"routine": self.routine, **asdict(self.meaning), **asdict(self.footprint)}
        lines = (f'    "{key}": {json.dumps(value)}' for key, value in terms.items())
        return "/* contract {\n" + ",\n".join(lines) + "\n} */"
