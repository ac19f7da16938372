"""DSA in Python's integers, and domains of any size."""

import functools
import math
import random
from typing import NamedTuple

from gmpy2 import is_prime


def length(n):
    return (n.bit_length() + 7) // 8


class Domain(NamedTuple):
    p: int
    q: int
    g: int

    def arguments(self):
        """For the core's test programs."""
        sizes = [length(self.p), length(self.q), length(self.p)]
        return [n.to_bytes(size, "big").hex() for n, size in zip(self, sizes)]

    def key(self, x):
        """For OpenSSL."""
        return {**self._asdict(), "priv": x, "pub": pow(self.g, x, self.p)}

    def sign(self, x, digest, k):
        r = pow(self.g, k, self.p) % self.q
        z = int.from_bytes(digest[: length(self.q)], "big")
        return r, (z + x * r) * pow(k, -1, self.q) % self.q

    def verifies(self, y, digest, r, s):
        p, q, g = self
        if not (0 < r < q and 0 < s < q):
            return False
        z, w = int.from_bytes(digest[: length(q)], "big"), pow(s, -1, q)
        return pow(g, z * w % q, p) * pow(y, r * w % q, p) % p % q == r


def domain_of_order(q, p_bits):
    """Large primes are slow to find and signing does not need one. So a long p is a short prime
    times a filler, and g is 1 modulo the filler."""
    draw = random.Random(f"{q} {p_bits}")
    bits = p_bits if p_bits < q.bit_length() + 128 else q.bit_length() + 64
    prime = filler = 0
    while prime.bit_length() != bits or not is_prime(prime):
        prime = 2 * q * draw.getrandbits(bits - q.bit_length()) + 1
    while (prime * filler).bit_length() != p_bits or math.gcd(prime, filler) != 1:
        filler = draw.getrandbits(p_bits - bits + 1) | 1
    g = next(g for h in range(2, 99) if (g := pow(h, (prime - 1) // q, prime)) != 1)
    return Domain(prime * filler, q, 1 + filler * ((g - 1) * pow(filler, -1, prime) % prime))


@functools.cache
def domain(p_bits, q_bits):
    draw, q = random.Random(q_bits), 0
    while not is_prime(q):
        q = draw.getrandbits(q_bits) | 1 << q_bits - 1 | 1
    return domain_of_order(q, p_bits)


def unsuitable(good):
    """Domains that must get no table, by name."""
    p, q, g = good
    return {
        "g = 0": Domain(p, q, 0),
        "g = 1": Domain(p, q, 1),
        "g = p": Domain(p, q, p),
        "g = p + 1": Domain(p, q, p + 1),
        "g of order 2": Domain(p, q, p - 1),
        "g of order 2q": Domain(p, q, p - g),
        "g of another order": Domain(p, q, 2),
        "even p": Domain(2 * p, q, g if g % 2 else g + p),
        "p = 1": Domain(1, q, 0),
        "q = 0": Domain(p, 0, g),
        "q = 1": Domain(p, 1, g),
        "even q": Domain(p, 2 * q, g),
        "composite q": Domain(p, 1009 * q, g),
        "q above p": Domain(2**89 - 1, q, 4),
        "oversized p": domain(10001, q.bit_length()),
        "oversized q": domain(1024, 528),
    }
