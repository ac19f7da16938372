"""GLS254 from its definition: schoolbook fields, and the chord-and-tangent law on (x, y).

An element c0 + c1*u is the integer c0 + c1 * 2^128. A point is (x, y), or None for the identity.
"""

import hashlib
from functools import cache

from harness.drive import backends

PROGRAMS = [f"gls254_{backend}" for backend in backends("gls254")]

F = 1 << 127 | 1 << 63 | 1
U = 1 << 128
B = 0x59C8202CB9E6E0AE2E6D944FA54DE7E5
R = 0x1FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFDAC40D1195270779877DABA2A44750A5
DELTA = 0x1EE905044A06F4ACA8A49B1671E6586759DAB3F1DC522C5384A5C3CC2E2D2AB2
G_X = 0x78E51FD0C310696D5396E0681AA10E0D_203B6A93395E0432344038B63FBA32DE
G_LAMBDA = 0x7F90D98B1589A17F24568FA5A1033946_5BD7653482085F55DEB59C6137074B50


def base_mul(a, b):
    multiples = [0, a]
    for i in range(2, 16):
        multiples.append(multiples[i >> 1] << 1 ^ multiples[i & 1])
    product = 0
    for shift in range(0, b.bit_length(), 4):
        product ^= multiples[b >> shift & 15] << shift
    while product >> 127:
        high = product >> 127
        product = product % (1 << 127) ^ high ^ high << 63
    return product


def base_invert(a):
    """By the binary algorithm, which keeps x * a = m and y * a = n."""
    m, n, x, y = a, F, 1, 0
    while m > 1:
        if m & 1 == 0:
            m, x = m >> 1, (x ^ F if x & 1 else x) >> 1
        elif m < n:
            m, n, x, y = m ^ n, m, x ^ y, x
        else:
            m, x = m ^ n, x ^ y
    return x * m


@cache
def conjugates(a):
    """a^(2^i) for i below 127."""
    found = [base_mul(a, 1)]
    while len(found) < 127:
        found.append(base_mul(found[-1], found[-1]))
    return found


def xor(values):
    total = 0
    for value in values:
        total ^= value
    return total


def base_trace(a):
    return xor(conjugates(a))


def half_trace(a):
    return xor(conjugates(a)[::2])


def mul(a, b):
    (a1, a0), (b1, b0) = divmod(a, U), divmod(b, U)
    high = base_mul(a1, b1)
    return base_mul(a0, b0) ^ high | (base_mul(a0, b1) ^ base_mul(a1, b0) ^ high) * U


def conjugate(a):
    return mul(a % U, 1) ^ mul(a // U, U ^ 1)


def divide(a, b):
    other = conjugate(b)
    return mul(mul(a, other), base_invert(mul(b, other)))


def negate(p):
    return p and (p[0], p[0] ^ p[1])


def add(p, q):
    if p is None or q is None:
        return p or q
    if p == negate(q):
        return None
    slope = p[0] ^ divide(p[1], p[0]) if p == q else divide(p[1] ^ q[1], p[0] ^ q[0])
    x = mul(slope, slope) ^ slope ^ p[0] ^ q[0] ^ U
    return x, mul(slope, p[0] ^ x) ^ x ^ p[1]


def from_lambda(x, slope):
    return x, mul(x, x ^ slope)


@cache
def to_lambda(p):
    """[x, lambda], or zeros for the identity, as the test program answers."""
    return [p[0], p[0] ^ divide(p[1], p[0])] if p else [0, 0]


def on_curve(p):
    x, y = p
    return mul(y, x ^ y) == mul(mul(x, x), x ^ U) ^ B


@cache
def digit_multiple(digit, place):
    """digit * 16^place * G"""
    if digit == 1:
        return add(*[digit_multiple(8, place - 1)] * 2) if place else from_lambda(G_X, G_LAMBDA)
    return add(digit_multiple(digit - 1, place), digit_multiple(1, place)) if digit else None


@cache
def multiple(k):
    """k * G"""
    k %= R
    if 2 * k > R:
        return negate(multiple(R - k))
    total = None
    for place in range(64):
        total = add(total, digit_multiple(k >> 4 * place & 15, place))
    return total


def le(value):
    return value.to_bytes(32, "little")


def encode(p):
    x, slope = to_lambda(p)
    return le(x | (slope & 1) << 255)


def hashed(tag, *fields):
    """What a signature hashes, and the digest."""
    data = f"GLS254-SCHNORR/v1/{tag}".encode() + b"".join(fields)
    return data, hashlib.sha256(data).digest()
