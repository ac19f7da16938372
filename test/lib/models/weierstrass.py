"""Weierstrass curves, ECDSA and RFC 6979."""

import functools
import hmac
from configparser import ConfigParser

from gmpy2 import invert
from harness import ROOT
from harness.libcrypto import UNSIGNED


class Order:
    """What ECDSA and DSA do with a group's order alone. Numbers are encoded in `bits` bits."""

    def __init__(self, n, bits=None):
        self.n, self.bits = n, bits or n.bit_length()
        self.len = (self.bits + 7) // 8

    def pack(self, *numbers):
        return b"".join(number.to_bytes(self.len, "big") for number in numbers)

    def candidate(self, k):
        """The bytes whose leftmost bits are k."""
        return self.pack(k << 8 * self.len - self.bits)

    def digest_value(self, digest):
        return int.from_bytes(digest, "big") >> max(0, 8 * len(digest) - self.bits)

    def nonce_of(self, d, digest, r, s):
        return (self.digest_value(digest) + r * d) * pow(s, -1, self.n) % self.n

    def rfc6979(self, d, digest, hash_name):
        k, v = bytes(len(digest)), b"\1" * len(digest)
        for separator in (b"\0", b"\1"):
            seed = self.pack(d) + self.pack(self.digest_value(digest) % self.n)
            k = hmac.digest(k, v + separator + seed, hash_name)
            v = hmac.digest(k, v, hash_name)
        while True:
            stream = b""
            while len(stream) < self.len:
                v = hmac.digest(k, v, hash_name)
                stream += v
            if 0 < self.digest_value(stream) < self.n:
                return self.digest_value(stream)
            k = hmac.digest(k, v + b"\0", hash_name)
            v = hmac.digest(k, v, hash_name)


class Curve(Order):
    def __init__(self, name, instance, p, a, b, gx, gy, n):
        """`name` is the module's name for it, and `instance` the build's."""
        super().__init__(n, p.bit_length())
        self.name, self.instance = name, instance
        self.p, self.a, self.b, self.g = p, a, b, (gx, gy)
        self.words = max(4, (self.bits + 63) // 64)
        # How the core holds an element: a factor, and the bound on its raw words.
        mersenne = self.bits in (331, 358, 521)
        self.scale = 1 if mersenne else 1 << 64 * self.words
        self.limit = 4 << self.bits if mersenne else self.p

    def __repr__(self):
        return self.instance

    def add(self, s, t):
        """None is the identity."""
        if s is None or t is None:
            return s or t
        if s[0] != t[0]:
            slope = (t[1] - s[1]) * int(invert(t[0] - s[0], self.p))
        elif s[1] == t[1]:
            slope = (3 * s[0] ** 2 + self.a) * int(invert(2 * s[1], self.p))
        else:
            return None
        x = (slope**2 - s[0] - t[0]) % self.p
        return x, (slope * (t[0] - x) - t[1]) % self.p

    @functools.cache  # noqa: B019 (the curves live as long as the tests)
    def doubled(self, point, times):
        return point if times == 0 else self.add(*[self.doubled(point, times - 1)] * 2)

    @functools.cache  # noqa: B019
    def mul(self, k, point=None):
        total = None
        k %= self.n
        for i in range(k.bit_length()):
            power = self.doubled(point or self.g, i)
            if k >> i & 1:
                total = self.add(total, power)
        return total

    def encode(self, point):
        return b"\x04" + self.pack(*point)

    def sign(self, d, digest, k):
        r = self.mul(k)[0] % self.n
        return r, (self.digest_value(digest) + r * d) * pow(k, -1, self.n) % self.n

    def verifies(self, key, digest, r, s):
        if not (0 < r < self.n and 0 < s < self.n):
            return False
        w = pow(s, -1, self.n)
        point = self.add(self.mul(self.digest_value(digest) * w), self.mul(r * w, key))
        return point is not None and point[0] % self.n == r

    def lift(self, x):
        """A point with this x, if there is one. The root is Cipolla's, which suits any p."""
        p, square = self.p, (x**3 + self.a * x + self.b) % self.p
        if pow(square, p // 2, p) != 1:
            return None
        t = next(t for t in range(p) if pow(t * t - square, p // 2, p) == p - 1)
        y, z = 1, 0
        for bit in bin((p + 1) // 2)[2:]:
            y, z = (y * y + z * z * (t * t - square)) % p, 2 * y * z % p
            if bit == "1":
                y, z = (y * t + z * (t * t - square)) % p, (y + z * t) % p
        return x, y

    def walk(self, point, big_steps):
        """An addition chain; bit i of big_steps is set for a big step i."""
        u, v = point, (point[0] * pow(2, (self.p - 1) // 3, self.p) % self.p, point[1])
        for i in range(256):
            u, v = v if big_steps >> i & 1 else u, self.add(u, v)
        return self.add(u, v)


def stock_curve(stock, name):
    """With the constants that stock OpenSSL has, and not those of our own file."""
    domain = stock.parameters("EC", group=name)
    p, a, b, n = (domain.get(key, UNSIGNED) for key in ("p", "a", "b", "order"))
    point = domain.get("generator")[1:]
    gx, gy = divmod(int.from_bytes(point, "big"), 1 << 4 * len(point))
    return Curve(name, name, p, a, b, gx, gy, n)


def read_curve(path):
    config = ConfigParser()
    config.read(path)
    section = config["curve"]
    numbers = (int("".join(section[key].split()), 0) for key in ("p", "a", "b", "gx", "gy", "n"))
    return Curve(section.get("name", path.stem.upper()), path.stem, *numbers)


def load(folder):
    curves = [read_curve(path) for path in sorted((ROOT / folder).glob("*.ini"))]
    assert curves
    return curves


STANDARD = load("engine-core/instances/curves")
EAC = load("engine-core/instances/eac")
TOYS = load("test/core/toys")
