"""ECDSA verification on the toy curves, without the key's table and with it."""

import pytest
from harness import needs_tables
from harness.drive import Status, check
from harness.inputs import generator
from models.weierstrass import TOYS


@needs_tables
@pytest.mark.parametrize("curve", TOYS, ids=str)
@pytest.mark.slow
def test_every_key_and_every_multiplier_of_a_toy(curve):
    """Every key meets the ends of the range and a few others, and some keys meet every v."""
    rng, n = generator(curve), curve.n
    points = [None, curve.g]
    while len(points) < n:
        points.append(curve.add(points[-1], curve.g))

    def cases():
        for d in range(1, n):
            question = ("verify", curve.name, "splitting", curve.encode(points[d]))
            whole = d in (1, 2, n // 2, n - 1)
            for v in range(1, n) if whole else (1, n // 2, n // 2 + 1, rng.randrange(1, n)):
                for u in (v * d % n, -v * d % n, rng.randrange(n)):
                    total = points[(u + v * d) % n]
                    r = (total or curve.g)[0] % n or 1
                    s = r * pow(v, -1, n) % n
                    verdict = Status.OK if total and total[0] % n == r else Status.BAD_SIGNATURE
                    yield (*question, curve.candidate(u * s % n), curve.pack(r, s)), [verdict] * 2

    check("api", cases(), "portable")
