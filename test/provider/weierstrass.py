"""ECDSA and RFC 6979 on Python's integers, with the constants that stock OpenSSL has."""

import hmac

from harness.libcrypto import UNSIGNED


class Curve:
    def __init__(self, stock, name):
        domain = stock.parameters("EC", group=name)
        self.name = name
        self.p, self.a, self.b, self.n = (domain.get(x, UNSIGNED) for x in ("p", "a", "b", "order"))
        self.bits, self.len = self.n.bit_length(), (self.n.bit_length() + 7) // 8
        point = domain.get("generator")[1:]
        self.g = tuple(int.from_bytes(x, "big") for x in (point[: self.len], point[self.len :]))

    def bytes(self, value):
        return value.to_bytes(self.len, "big")

    def encode(self, point):
        return b"\4" + self.bytes(point[0]) + self.bytes(point[1])

    def lift(self, x):
        """A point with this x, or None. Every p here is 3 modulo 4."""
        square = (x**3 + self.a * x + self.b) % self.p
        y = pow(square, (self.p + 1) // 4, self.p)
        return (x, y) if y * y % self.p == square else None

    def add(self, s, t):
        if s is None or t is None:
            return s or t
        if s[0] == t[0] and (s[1] + t[1]) % self.p == 0:
            return None
        rise, run = (3 * s[0] ** 2 + self.a, 2 * s[1]) if s == t else (t[1] - s[1], t[0] - s[0])
        slope = rise * pow(run, -1, self.p)
        x = (slope**2 - s[0] - t[0]) % self.p
        return x, (slope * (s[0] - x) - s[1]) % self.p

    def times(self, k, point=None):
        result = None
        for bit in bin(k % self.n)[2:]:
            result = self.add(result, result)
            if bit == "1":
                result = self.add(result, point or self.g)
        return result

    def truncate(self, digest):
        return int.from_bytes(digest, "big") >> max(0, 8 * len(digest) - self.bits)

    def digest_of(self, value):
        """A digest that truncates to this value."""
        return self.bytes(value << (8 * self.len - self.bits))

    def sign(self, d, digest, k):
        r = self.times(k)[0] % self.n
        return r, (self.truncate(digest) + r * d) * pow(k, -1, self.n) % self.n

    def nonce_of(self, d, digest, r, s):
        return (self.truncate(digest) + r * d) * pow(s, -1, self.n) % self.n

    def rfc6979(self, d, digest, hash_name):
        k, v = bytes(len(digest)), b"\1" * len(digest)
        for separator in (b"\0", b"\1"):
            seed = self.bytes(d) + self.bytes(self.truncate(digest) % self.n)
            k = hmac.digest(k, v + separator + seed, hash_name)
            v = hmac.digest(k, v, hash_name)
        while True:
            stream = b""
            while len(stream) < self.len:
                v = hmac.digest(k, v, hash_name)
                stream += v
            if 0 < self.truncate(stream) < self.n:
                return self.truncate(stream)
            k = hmac.digest(k, v + b"\0", hash_name)
            v = hmac.digest(k, v, hash_name)
