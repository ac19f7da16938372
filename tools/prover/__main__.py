"""Proves the field kernels of a build from their machine code. See docs/proofs.md.

usage: python3 -m prover BUILD [WORDS]

With WORDS, it proves only the claims whose names contain them.
"""

import multiprocessing
import sys
from pathlib import Path

from .catalogue import claims_of
from .claim import Claim
from .words import Unproved

CLAIMS: list[Claim] = []


def attempt(index: int) -> tuple[bool, str]:
    claim = CLAIMS[index]
    try:
        return True, f"{claim.name}: proved; cases: {claim.prove()}"
    except Unproved as error:
        return False, f"{claim.name}: NOT PROVED: {error}"


def main(build: str, words: str = "") -> int:
    CLAIMS.extend(claim for claim in claims_of(Path(build)) if words in claim.name)
    proved = 0
    with multiprocessing.get_context("fork").Pool() as pool:
        for success, line in pool.imap(attempt, range(len(CLAIMS))):
            proved += success
            if words or not success:
                print(line, flush=True)
    print(f"{proved} of {len(CLAIMS)} kernels proved")
    return 0 if 0 < proved == len(CLAIMS) else 1


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        sys.exit(main(*sys.argv[1:]))
    except (Unproved, OSError) as error:
        sys.exit(f"prover: {error}")
