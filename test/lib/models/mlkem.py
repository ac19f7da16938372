"""ML-KEM-768 of FIPS 203. The transform is its definition, a remainder for each factor, and shares
nothing with the core's butterflies."""

import functools
import hashlib
from operator import mul

Q, RANK = 3329, 3
PUBLIC_LEN, CIPHERTEXT_LEN, VECTOR_LEN = 1184, 1088, 1152
GAMMAS = [pow(17, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(128)]
POWERS = [[pow(gamma, j, Q) for j in range(128)] for gamma in GAMMAS]
INVERSES = [[pow(128 * row[j], -1, Q) for row in POWERS] for j in range(128)]


def _transform(matrix, f):
    return [sum(map(mul, row, half)) % Q for row in matrix for half in (f[::2], f[1::2])]


def ntt(f):
    return _transform(POWERS, f)


def inverse_ntt(f):
    return _transform(INVERSES, f)


def add(*terms):
    return [sum(column) % Q for column in zip(*terms)]


def _product(f, g):
    for gamma, a, b, c, d in zip(GAMMAS, f[::2], f[1::2], g[::2], g[1::2]):
        yield from (a * c + b * d * gamma, a * d + b * c)


def dot(u, v):
    return add(*map(_product, u, v))


def encode(f, bits):
    return sum(x << bits * i for i, x in enumerate(f)).to_bytes(len(f) * bits // 8, "little")


def decode(data, bits):
    number = int.from_bytes(data, "little")
    return [number >> bits * i & (1 << bits) - 1 for i in range(8 * len(data) // bits)]


def vector(data, bits):
    return [decode(data[i : i + 32 * bits], bits) for i in range(0, len(data), 32 * bits)]


def compress(x, bits):
    return ((x % Q << bits + 1) + Q) // (2 * Q) % (1 << bits)


def decompress(y, bits):
    return (2 * Q * y + (1 << bits)) >> bits + 1


def binomial(nibble):
    return (nibble & 1) + (nibble >> 1 & 1) - (nibble >> 2 & 1) - (nibble >> 3)


def noise(seed, counter):
    return list(map(binomial, decode(hashlib.shake_256(seed + bytes([counter])).digest(128), 4)))


def sample(rho, i, j):
    """An entry of the matrix, and the number of 12-bit candidates that it took."""
    candidates = decode(hashlib.shake_128(rho + bytes([j, i])).digest(840), 12)
    places = [at for at, x in enumerate(candidates) if x < Q][:256]
    return [candidates[at] for at in places], places[255] + 1


@functools.lru_cache(maxsize=4)
def matrix(rho):
    return [[sample(rho, i, j)[0] for j in range(RANK)] for i in range(RANK)]


def g(data):
    digest = hashlib.sha3_512(data).digest()
    return digest[:32], digest[32:]


def h(data):
    return hashlib.sha3_256(data).digest()


def generate(d, z):
    """The encapsulation key and the decapsulation key."""
    rho, sigma = g(d + bytes([RANK]))
    s, e = ([ntt(noise(sigma, first + i)) for i in range(RANK)] for first in (0, RANK))
    ek = b"".join(encode(add(dot(row, s), x), 12) for row, x in zip(matrix(rho), e)) + rho
    return ek, b"".join(encode(x, 12) for x in s) + ek + h(ek) + z


def encapsulate(ek, message):
    """The ciphertext and the secret."""
    secret, seed = g(message + h(ek))
    y = [ntt(noise(seed, i)) for i in range(RANK)]
    rows = [*zip(*matrix(ek[VECTOR_LEN:])), vector(ek[:VECTOR_LEN], 12)]
    *u, v = (add(inverse_ntt(dot(row, y)), noise(seed, RANK + i)) for i, row in enumerate(rows))
    v = add(v, [decompress(bit, 1) for bit in decode(message, 1)])
    parts = [*((f, 10) for f in u), (v, 4)]
    return b"".join(encode([compress(x, bits) for x in f], bits) for f, bits in parts), secret


def decapsulate(dk, ciphertext):
    u = [ntt([decompress(y, 10) for y in f]) for f in vector(ciphertext[:960], 10)]
    v = [decompress(y, 4) for y in decode(ciphertext[960:], 4)]
    product = inverse_ntt(dot(vector(dk[:VECTOR_LEN], 12), u))
    message = encode([compress(a - b, 1) for a, b in zip(v, product)], 1)
    again, secret = encapsulate(dk[VECTOR_LEN:-64], message)
    return secret if again == ciphertext else hashlib.shake_256(dk[-32:] + ciphertext).digest(32)
