"""ML-KEM-768 on every back end, against the model."""

import functools
import hashlib

import pytest
from harness import ROUNDS
from harness.drive import backends, check
from harness.inputs import generator
from models import mlkem
from models.mlkem import CIPHERTEXT_LEN, VECTOR_LEN, Q

# Three blocks of SHAKE128 hold 336 candidates, which is enough for 99% of the matrix's entries.
# A search of 250,000 seeds found these. Each has the most candidates that one entry takes, and the
# number of entries that take a fourth block.
HUNGRY_SEEDS = {39: (336, 0), 83: (337, 1), 11532: (None, 3), 213203: (363, 1)}

on_each_backend = pytest.mark.parametrize("backend", backends("mlkem"))


@functools.cache
def keys():
    """Each is its seed, its encapsulation key and its decapsulation key."""
    rng = generator("ML-KEM keys")
    seeds = [number.to_bytes(32, "little") for number in HUNGRY_SEEDS]
    seeds += [rng.randbytes(32) for _ in range(4 * ROUNDS)]
    return [(d, *mlkem.generate(d, rng.randbytes(32))) for d in seeds]


def extreme_vectors(rng):
    """Coefficients at the ends and the middle of their range make the largest sums."""
    ends = [0, 1, Q // 2, Q // 2 + 1, Q - 1]
    patterns = [[x] * 768 for x in (0, Q - 1)] + [rng.choices(ends, k=768) for _ in range(2)]
    return [mlkem.encode(pattern, 12) for pattern in patterns]


def decapsulation(dk, ciphertext):
    return "decapsulate", dk[VECTOR_LEN:-64], dk[:VECTOR_LEN] + dk[-32:], ciphertext


def test_the_hungry_seeds_are_so():
    for (most, long), (_, ek, _) in zip(HUNGRY_SEEDS.values(), keys()):
        taken = [mlkem.sample(ek[VECTOR_LEN:], i, j)[1] for i in range(3) for j in range(3)]
        assert most in (None, max(taken)) and sum(count > 336 for count in taken) == long


@on_each_backend
def test_keys(backend):
    cases = [(("generate", d), [ek, dk[:VECTOR_LEN], dk[-64:-32]]) for d, ek, dk in keys()]
    check("mlkem", cases, backend)


@functools.cache
def exchanges():
    rng, cases = generator("ML-KEM exchanges"), []
    for (_, ek, dk), message in zip(keys(), [bytes(32), b"\xff" * 32, *[None] * len(keys())]):
        message = message or rng.randbytes(32)
        ciphertext, secret = mlkem.encapsulate(ek, message)
        cases.append((("encapsulate", ek, message), [ciphertext, secret]))
        cases.append((decapsulation(dk, ciphertext), [secret]))
    for vector in extreme_vectors(rng):
        ek, message = vector + rng.randbytes(32), rng.randbytes(32)
        cases.append((("encapsulate", ek, message), mlkem.encapsulate(ek, message)))
        dk = vector + ek + mlkem.h(ek) + rng.randbytes(32)
        for ciphertext in (b"\xff" * CIPHERTEXT_LEN, rng.randbytes(CIPHERTEXT_LEN)):
            cases.append((decapsulation(dk, ciphertext), [mlkem.decapsulate(dk, ciphertext)]))
    return cases


@on_each_backend
def test_exchanges(backend):
    check("mlkem", exchanges(), backend)


@on_each_backend
def test_a_change_to_any_byte_of_a_ciphertext_is_rejected(backend):
    """Most of these changes leave the message as it was, so only the comparison can see them."""
    rng, (_, ek, dk) = generator("spoilt"), keys()[-1]
    valid, _ = mlkem.encapsulate(ek, rng.randbytes(32))
    spoilt = [
        valid[:at] + bytes([valid[at] ^ 1 << rng.randrange(8)]) + valid[at + 1 :]
        for at in range(CIPHERTEXT_LEN)
    ]
    rejection = (hashlib.shake_256(dk[-32:] + each).digest(32) for each in spoilt)
    check("mlkem", ((decapsulation(dk, c), [r]) for c, r in zip(spoilt, rejection)), backend)


@on_each_backend
def test_the_modulus_check_sees_every_coefficient(backend):
    def with_one(at, value):
        return "is_reduced", (value << 12 * at).to_bytes(VECTOR_LEN, "little")

    cases = [(with_one(at, Q if at % 5 else 4095), [False]) for at in range(768)]
    cases += [(("is_reduced", vector), [True]) for vector in extreme_vectors(generator("valid"))]
    check("mlkem", cases, backend)
