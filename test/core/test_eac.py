"""The EAC exchanges, against the known answers and an affine model."""

import pytest
from harness import ROUNDS, vectors
from harness.drive import Status, ask, backends, check
from harness.inputs import awkward, generator
from models.weierstrass import EAC

pytestmark = pytest.mark.parametrize("curve", EAC, ids=repr)
every_backend = pytest.mark.parametrize("backend", backends("eac"))

ALL = (1 << 256) - 1


def big_steps(curve, key):
    return key if curve.name == "EAC331" and bin(key).count("1") <= 128 else ALL ^ key


@every_backend
def test_known_answers(curve, backend):
    cases = [(("exchange_kernels", curve.name), [backend.removesuffix("_alone").encode()])]
    for vector in vectors(curve.name)["exchanges"]:
        public, shared = bytes.fromhex(vector["public"]), bytes.fromhex(vector["shared"])
        cases.append((("exchange_public", curve.name, vector["private"]), [Status.OK, public]))
        question = ("exchange_derive", curve.name, vector["private"], vector["peer"])
        cases.append((question, [Status.OK, shared]))
    check("api", cases, backend)


@every_backend
def test_refused_public_keys(curve, backend):
    refused = vectors(curve.name)["refused_public_keys"]
    questions = [("exchange_derive", curve.name, bytes(32), key or "-") for key in refused.values()]
    causes = dict(zip(refused, ask("api", questions, backend)))
    assert all(len(answer) == 1 and answer != [Status.OK] for answer in causes.values())
    assert causes["short"] == causes["long"] == [Status.WRONG_LENGTH]
    assert causes["x + p"] == causes["y + p"] == causes["hybrid prefix"] == [Status.NOT_CANONICAL]
    assert causes["off the curve"] == causes["order 3 on a twist"] == [Status.NOT_ON_CURVE]


@pytest.mark.parametrize("backend", backends("eac", four_way=False))
def test_raw_chains(curve, backend):
    rng = generator(curve)
    cases = []
    for _ in range(8 * ROUNDS):
        point, steps = curve.mul(rng.randrange(1, 1 << 20)), awkward(rng, 1 << 256)
        cases.append((("walk", curve.pack(*point), steps), [curve.pack(*curve.walk(point, steps))]))
    check(f"{curve}_{backend}", cases)


@every_backend
def test_exchanges_with_awkward_peers(curve, backend):
    """Coordinates made of runs, on both sides of every limb boundary."""
    rng = generator(curve)
    cases = []
    while len(cases) < 12 * ROUNDS:
        x = awkward(rng, curve.p)
        peer, key = curve.lift(x), awkward(rng, 1 << 256)
        if peer is not None:
            shared = pow(curve.walk(peer, big_steps(curve, key))[0], 3, curve.p)
            question = (
                "exchange_derive",
                curve.name,
                key.to_bytes(32, "little"),
                curve.encode(peer),
            )
            cases.append((question, [Status.OK, shared]))
    check("api", cases, backend)


@every_backend
def test_keys_with_the_largest_coefficients(curve, backend):
    """Alternating steps are the worst case among balanced chains, and all big steps otherwise."""
    alternating = ALL // 3
    keys = [0, ALL, alternating, ALL ^ alternating, alternating << 2 & ALL | 2, ALL >> 128]
    keys += [(alternating << 1) ^ (3 << i) for i in (0, 1, 253, 254)]
    cases = []
    for key in keys:
        big = big_steps(curve, key)
        question = ("exchange_public", curve.name, key.to_bytes(32, "little"))
        cases.append((question, [Status.OK, curve.encode(curve.walk(curve.g, big))]))
    check("api", cases, backend)
