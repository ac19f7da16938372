"""The Edwards group and its ladder: every case on a toy curve, and the corners of Curve25519."""

import functools

import pytest
from harness import ROUNDS, needs_tables
from harness.drive import Status, backends, check
from harness.inputs import awkward, generator
from models.edwards import CURVE25519, IDENTITY, TOY, L, awkward_peers, le, number
from models.splitting import Table

pytestmark = needs_tables
every_backend = pytest.mark.parametrize("backend", backends("edwards"))
toy_backend = pytest.mark.parametrize("backend", backends("edwards", four_way=False))


def decoding(curve, data):
    point = curve.decode(data)
    return ("decode", data), [Status.OK, *point] if point else [Status.NOT_ON_CURVE]


def addition(curve, s, t):
    total = curve.add(s, t)
    question = ("add", curve.encode(s), curve.encode(t))
    return question, [curve.encode(total), curve.encode(curve.add(total, total))]


def combination(curve, s, k, point):
    total = curve.add(curve.mul(s), curve.mul(k, point))
    return ("combine", s, k, curve.encode(point)), [curve.encode(total)] * 2


@functools.cache
def toy_cases():
    p, n = TOY.p, TOY.n
    squares = [x * x % p for x in range(p)]
    points = [
        (x, y)
        for x, xx in enumerate(squares)
        for y, yy in enumerate(squares)
        if (yy - xx - 1 - TOY.d * xx * yy) % p == 0
    ]
    assert len(points) == 8 * n
    strings = [le(i) for i in range(2 << TOY.bits)]
    assert set(map(TOY.decode, strings)) == {*points, None}
    whole = TOY.add(TOY.g, TOY.small[1])
    multiples = [TOY.mul(k, whole) for k in range(8 * n)]
    assert sorted(multiples) == points
    base = [TOY.mul(s) for s in range(n)]
    codes = [TOY.encode(point) for point in multiples]

    cases = [decoding(TOY, data) for data in strings]
    cases += [(("multiply_base", s), [TOY.encode(base[s])]) for s in range(n)]
    return cases, codes


@toy_backend
def test_every_string_and_every_multiple_of_the_toy_generator(backend):
    check(f"toy_edwards_{backend}_group", toy_cases()[0])


@pytest.mark.slow
def test_every_sum_and_every_product_on_the_toy():
    """Points are named by their logarithms, so the model's arithmetic is that of integers."""
    codes = toy_cases()[1]
    order, unit = len(codes), codes.index(TOY.encode(TOY.g))

    def cases():
        for i, code in enumerate(codes):
            for j in range(i + 1):
                yield ("add", code, codes[j]), [codes[(i + j) % order], codes[2 * (i + j) % order]]
            for k in range(TOY.n):
                s = (i + k) % TOY.n
                yield ("combine", s, k, code), [codes[(s * unit + k * i) % order]] * 2

    check("toy_edwards_portable_group", cases())


@toy_backend
def test_the_ladder_from_every_u_of_the_toy(backend):
    """On the curve the answer comes from the Edwards form, and on its twist from the model's."""
    p, cases = TOY.p, []
    for u in range(1 << TOY.bits):
        point = TOY.decode(le((u - 1) * pow(u + 1, -1, p) % p)) if (u + 1) % p else None
        for k in [*range(u % 16, 1 << TOY.bits, 16), TOY.n]:
            if point and u % p:
                y = TOY.mul(k, point)[1]
                expected = (1 + y) * pow(1 - y, -1, p) % p if y != 1 else 0
            else:
                expected = TOY.ladder(k, u % p)
            cases.append((("ladder", k, le(u)), [expected]))
    check(f"toy_edwards_{backend}_group", cases)


def test_every_entry_of_the_table():
    curve = CURVE25519

    def entry_of(point):
        x, y = point
        values = (y - x, y + x, 2 * curve.d * x * y)
        return sum(value % curve.p << 256 * i for i, value in enumerate(values))

    Table("curve25519_portable").check_entries(curve.g, curve.add, entry_of)


@functools.cache
def corner_cases():
    curve, rng = CURVE25519, generator("edwards")
    scalars = [0, 1, 2, L // 2, L // 2 + 1, L - 1, *(awkward(rng, L) for _ in range(40 * ROUNDS))]
    points = [*curve.small, curve.g, *(curve.add(curve.g, point) for point in curve.small[1:4])]
    strings = [le(awkward(rng, 2**256, [curve.p, 2**255])) for _ in range(200 * ROUNDS)]
    cases = [decoding(curve, data) for data in strings]
    cases += [addition(curve, s, t) for s in points for t in [*points, curve.negate(s)]]
    for k in [*scalars, *Table("curve25519_portable").awkward_scalars(rng, L, 40 * ROUNDS)]:
        cases.append((("multiply_base", k), [curve.encode(curve.mul(k))]))
    for k in scalars:
        cases.append(combination(curve, rng.choice(scalars), k, rng.choice(points)))
        cases.append((("combine", k, -k % L, curve.encode(curve.g)), [curve.encode(IDENTITY)] * 2))
    for data in awkward_peers(rng):
        k = awkward(rng, 2**255, [L])
        cases.append((("ladder", k, data), [curve.ladder(k, number(data) % 2**255 % curve.p)]))
    return [*cases, (("damaged",), [Status.FAULT, 0])]


@every_backend
def test_the_corners_of_curve25519(backend):
    check(f"curve25519_{backend}_group", corner_cases())
