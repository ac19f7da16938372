"""Twisted Edwards curves, X25519 and Ed25519 on Python integers, and inputs at their corners."""

import functools
import hashlib
from configparser import ConfigParser

from gmpy2 import invert
from harness import ROOT

IDENTITY = (0, 1)


def le(number):
    return number.to_bytes(32, "little")


def number(data):
    return int.from_bytes(data, "little")


class Edwards:
    def __init__(self, path):
        config = ConfigParser()
        config.read(ROOT / path)
        self.instance = (ROOT / path).stem
        keys = ("p", "d", "gx", "gy", "n")
        self.p, self.d, gx, gy, self.n = (int(config["curve"][key], 0) for key in keys)
        self.g, self.bits, self.words = (gx, gy), self.p.bit_length(), 4
        # How the core holds an element: a factor, and the bound on its raw words.
        self.scale, self.limit = (1, 2**256) if self.bits == 255 else (2**256, self.p)
        self.a = 2 * (1 - self.d) * pow(1 + self.d, -1, self.p) % self.p  # of the Montgomery form

    def __repr__(self):
        return self.instance

    def add(self, s, t):
        p, product = self.p, self.d * s[0] * s[1] * t[0] * t[1] % self.p
        x = (s[0] * t[1] + s[1] * t[0]) * int(invert(1 + product, p))
        return x % p, (s[0] * t[0] + s[1] * t[1]) * int(invert(1 - product, p)) % p

    def negate(self, point):
        return -point[0] % self.p, point[1]

    @functools.cache  # noqa: B019 (the curves live as long as the tests)
    def doubled(self, point, times):
        return point if times == 0 else self.add(*[self.doubled(point, times - 1)] * 2)

    def mul(self, k, point=None):
        powers = (self.doubled(point or self.g, i) for i in range(k.bit_length()) if k >> i & 1)
        return functools.reduce(self.add, powers, IDENTITY)

    def root(self, square):
        """Atkin's, or None."""
        p = self.p
        b = pow(2 * square, (p - 5) // 8, p)
        root = square * b * (2 * square * b * b - 1) % p
        return root if (root * root - square) % p == 0 else None

    def encode(self, point):
        return le(point[1] | (point[0] & 1) << self.bits)

    def decode(self, data):
        """With OpenSSL's leniency. None if there is no such point."""
        sign, y = divmod(number(data), 1 << self.bits)
        x = self.root((y * y - 1) * pow(self.d * y * y + 1, -1, self.p))
        return None if x is None else ((x if x & 1 == sign else -x) % self.p, y % self.p)

    def ladder(self, k, u):
        """The u of k times the point, or 0 for infinity: by halving k, in the formulas of
        "Speeding the Pollard and elliptic curve methods of factorization"."""
        p = self.p

        def double(x, z):
            return (x * x - z * z) ** 2 % p, 4 * x * z * (x * x + self.a * x * z + z * z) % p

        def pair(k):
            if k == 0:
                return (1, 0), (u, 1)
            (x, z), (s, t) = low, high = pair(k // 2)
            middle = (x * s - z * t) ** 2 % p, u * (x * t - z * s) ** 2 % p
            return (middle, double(*high)) if k & 1 else (double(*low), middle)

        x, z = pair(k)[0]
        return x * pow(z, -1, p) % p if z else 0

    @functools.cached_property
    def small(self):
        """The eight points whose order divides the cofactor."""
        points = filter(None, (self.decode(le(y)) for y in range(2, 99)))
        torsion = (self.mul(self.n, point) for point in points)
        eighth = next(point for point in torsion if self.mul(4, point) != IDENTITY)
        return [self.mul(i, eighth) for i in range(8)]


CURVE25519 = Edwards("engine-core/instances/edwards/curve25519.ini")
TOY = Edwards("test/core/toys/edwards/toy_edwards.ini")
P, L = CURVE25519.p, CURVE25519.n


def clamp(data):
    return number(data[:32]) % 2**255 & ~7 | 2**254


def x25519(private, peer=b"\x09"):
    return le(CURVE25519.ladder(clamp(private), number(peer) % 2**255 % P))


def sha512(data):
    return hashlib.sha512(data).digest()


def ed25519_public(private):
    return CURVE25519.encode(CURVE25519.mul(clamp(sha512(private))))


def ed25519_sign(private, message, public=None, digest=sha512):
    expanded = digest(private)
    r = number(digest(expanded[32:] + message)) % L
    commitment = CURVE25519.encode(CURVE25519.mul(r))
    k = number(digest(commitment + (public or ed25519_public(private)) + message))
    return commitment + le((r + k * clamp(expanded)) % L)


def ed25519_verifies(public, message, signature, digest=sha512):
    curve, key, s = CURVE25519, CURVE25519.decode(public), number(signature[32:])
    if key is None or s >= L:
        return False
    k = number(digest(signature[:32] + public + message)) % L
    return curve.encode(curve.add(curve.mul(s), curve.negate(curve.mul(k, key)))) == signature[:32]


def awkward_peers(rng):
    """Values of u: at the ends of the field and beyond, of small and mixed order, on the twist."""
    curve = CURVE25519
    points = [*curve.small[1:], *(curve.add(curve.g, point) for point in curve.small)]
    values = [(1 + y) * pow(1 - y, -1, P) % P for _, y in points]
    values += [*range(20), *range(P - 3, 2**255), *(rng.getrandbits(255) for _ in range(12))]
    return [le(u | top << 255) for u in dict.fromkeys(values) for top in (0, 1)]


def encodings(point):
    """Every string that decodes to the point, the canonical one first."""
    x, y = point
    ys = [y, y + P] if y + P < 2**255 else [y]
    return [le(y | sign << 255) for y in ys for sign in ([x & 1] if x else [0, 1])]


def awkward_signatures(rng):
    """(public key, message, signature), about which libraries disagree. Many of them verify."""
    curve = CURVE25519

    def signed(public, a, commitment, r):
        message = rng.randbytes(rng.randrange(9))
        k = number(sha512(commitment + public + message)) % L
        return public, message, commitment + le((r + k * a) % L)

    for a in (0, rng.randrange(L)):
        for r in (0, rng.randrange(L)):
            keys, commitments = (
                [x for point in curve.small for x in encodings(curve.add(curve.mul(k), point))]
                for k in (a, r)
            )
            for public in keys:
                yield from (signed(public, a, commitment, r) for commitment in commitments)

    a, r = rng.randrange(L), rng.randrange(L)
    public, message, good = signed(curve.encode(curve.mul(a)), a, curve.encode(curve.mul(r)), r)
    s = number(good[32:])
    for other in (s, s + L, s + 2 * L, s + 15 * L, s | 2**255, 0, L - 1, L, L + 1, 2**256 - 1):
        yield public, message, good[:32] + le(other % 2**256)
    # With the identity for a key, s alone decides.
    for s in (L - 1, L, L + 1, 2**252 - 1, 2**252):
        yield le(1), b"", curve.encode(curve.mul(s)) + le(s)
    for y in [*range(20), *range(P, 2**255)]:
        yield signed(le(y), 0, good[:32], r)
