"""Arithmetic modulo p, the tables that are built at run time, and DSA signing."""

import pytest
from gmpy2 import is_prime
from harness import ROUNDS, SEED, needs_tables
from harness.drive import Status, ask, backends, check
from harness.inputs import awkward, generator, runs
from models.dsa import Domain, domain, domain_of_order, length, unsuitable
from models.splitting import Table

pytestmark = needs_tables

SIZES = [(1024, 160), (2048, 224), (2048, 256), (3072, 256), (1801, 163), (600, 521), (200, 128)]


@pytest.fixture(params=backends("modp"))
def program(request):
    return f"dsa_{request.param}"


def nonces(group, *values):
    """The bytes from which these candidates are drawn."""
    size = length(group.q)
    return b"".join((k << 8 * size - group.q.bit_length()).to_bytes(size, "big") for k in values)


def signing(group, x, digest, *candidates, table=1):
    return ("sign", table, x.to_bytes(length(group.q), "big"), digest, nonces(group, *candidates))


@pytest.mark.parametrize("bits", [2, 64, 65, 256, 1024, 1536, 1537, 2047, 2048, 3072, 4160, 10000])
def test_products_of_any_residues(program, bits):
    rng, scale = generator(bits), 1 << -(-bits // 256) * 256
    for p in [(1 << bits) - 1, (1 << bits - 1) + 1, runs(rng, bits) | 1 << bits - 1 | 1]:
        pairs = [(awkward(rng, scale, [p]), awkward(rng, scale, [p])) for _ in range(40 * ROUNDS)]
        pairs += [(scale - 1, scale - 1), (0, scale - 1)]
        answers = ask(
            program, [("multiply", *pair) for pair in pairs], *Domain(p, 3, 2).arguments()
        )
        for (a, b), (product, square) in zip(pairs, answers):
            assert (product * scale - a * b) % p == 0 == (square * scale - a * a) % p, SEED


@pytest.mark.parametrize("size", [(2048, 256), (1801, 163), (600, 521), (200, 128)], ids=str)
def test_every_entry_and_the_recoder(program, size):
    p, q, g = group = domain(*size)
    table, rng = Table(program, *group.arguments()), generator(size)
    values = table.check_entries(
        (g, pow(g, -1, p)),
        lambda a, b: (a[0] * b[0] % p, a[1] * b[1] % p),
        lambda a: a[0] | a[1] << -(-p.bit_length() // 64) * 64,
    )
    assert table.multipliers >= 2

    scalars = list(table.awkward_scalars(rng, q, 200 * ROUNDS))
    scalars += [awkward(rng, q, [q // 2]) for _ in range(200 * ROUNDS)]
    for k, digits in zip(scalars, table.recode(scalars)):
        assert table.value(digits, values) == (k if 2 * k < q else k - q), SEED


@pytest.mark.parametrize("q", [3, 5, 43, 239, 241, 479, 487, 2741, 116167])
def test_every_power_in_a_toy_group(q):
    assert is_prime(q)
    group = domain_of_order(q, 40)
    cases = [(("power", k), [pow(group.g, k, group.p)]) for k in range(1, q)]
    check("dsa_portable", cases, *group.arguments())


@pytest.mark.parametrize("table", [1, 0])
def test_every_signature_in_a_toy_group(program, table):
    """Here r and s do become zero, and the next nonce must be taken."""
    group, cases, redrawn = Domain(277, 23, 218), [], set()
    for x in range(1, 23):
        for z in (0, 1, 22, 23, 255):
            pairs = [group.sign(x, bytes([z]), k) for k in range(1, 23)]
            redrawn |= {pair.index(0) for pair in pairs if 0 in pair}
            for k in range(1, 23):
                good = [(Status.OK, *pair) for pair in pairs[k - 1 :] if all(pair)]
                question = signing(group, x, bytes([z]), *range(k, 32), table=table)
                cases.append((question, good[0] if good else (Status.RANDOM_FAILED, 0, 0)))
    assert redrawn == {0, 1}
    check(program, cases, *group.arguments())


@pytest.mark.parametrize("size", [*SIZES, (10000, 160)], ids=str)
def test_signatures(program, size):
    group, rng = domain(*size), generator(size)
    q, cases = group.q, []
    for i in range((4 if size[0] > 4096 else 40) * ROUNDS):
        x, k = (awkward(rng, q, [q // 2]) or 1 for _ in range(2))
        digest = rng.choice([rng.randbytes, bytes, lambda n: b"\xff" * n])(rng.randrange(81))
        expected = [Status.OK, *group.sign(x, digest, k)]
        cases.append((signing(group, x, digest, 0, q, k, table=int(i % 8 > 0)), expected))
    check(program, cases, *group.arguments())


@pytest.mark.parametrize("table", [1, 0])
def test_bad_keys_and_a_failing_source_give_no_signature(program, table):
    group = domain(1024, 160)
    cases = [(x, [5], Status.BAD_PRIVATE_KEY) for x in (0, group.q, (1 << 160) - 1)]
    cases += [(5, stream, Status.RANDOM_FAILED) for stream in ([], [0] * 256 + [5])]
    cases = [(signing(group, x, b"", *ks, table=table), [status, 0, 0]) for x, ks, status in cases]
    check(program, cases, *group.arguments())


def building_key(group, y):
    return ("build_key", y.to_bytes(length(group.p), "big"))


def verifying(group, y, digest, r, s):
    question = ("verify", digest, b"".join(n.to_bytes(length(group.q), "big") for n in (r, s)))
    return question, [Status.OK if group.verifies(y, digest, r, s) else Status.BAD_SIGNATURE]


def test_every_verdict_in_a_toy_group(program):
    group, cases = Domain(277, 23, 218), []
    for y in range(277):
        valid = y > 1 and pow(y, 23, 277) == 1
        status = Status.OK if valid else Status.BAD_DOMAIN
        cases.append((building_key(group, y), [y > 1, status]))
        for z in (0, 1, 22, 23, 255) if valid else ():
            cases += [verifying(group, y, bytes([z]), r, s) for r in range(25) for s in range(25)]
    assert sum(answer == [Status.OK] for _, answer in cases) > 1000
    check(program, cases, *group.arguments())


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_verification(program, size):
    """The keys g and 1/g make the two powers meet or cancel."""
    p, q, g = group = domain(*size)
    rng, cases = generator(size), []
    for x in (1, q - 1, rng.randrange(2, q)):
        y = pow(g, x, p)
        cases.append((building_key(group, y), [True, Status.OK]))
        for _ in range(3 * ROUNDS):
            digest = rng.choice([rng.randbytes, bytes, lambda n: b"\xff" * n])(rng.randrange(81))
            r, s = group.sign(x, digest, awkward(rng, q, [q // 2]) or 1)
            pairs = [(r, s), (r ^ 1, s), (r, q - s), (0, s), (r, 0), (q, s), (r, q)]
            cases += [verifying(group, y, digest, *pair) for pair in pairs]
        cases.append(verifying(group, y, (-x % q).to_bytes(length(q), "big"), 1, 5))
        assert cases[-1][1] == cases[-8][1] == [Status.OK]
    cases += [(building_key(group, y), [False, Status.BAD_DOMAIN]) for y in (0, 1, p)]
    cases += [(building_key(group, y), [True, Status.BAD_DOMAIN]) for y in (p - 1, p - g, 2)]
    check(program, cases, *group.arguments())


def test_the_range_of_private_keys(program):
    group = domain(600, 521)
    good, bad = [1, 1 << 64, group.q - 1], [0, group.q, group.q + 1, (1 << 528) - 1]
    statuses = {**dict.fromkeys(good, Status.OK), **dict.fromkeys(bad, Status.BAD_PRIVATE_KEY)}
    cases = [(("check_private", x.to_bytes(66, "big")), [status]) for x, status in statuses.items()]
    check(program, cases, *group.arguments())


def test_unsuitable_domains_get_no_table(program):
    needs_arithmetic = {"g of order 2", "g of order 2q", "g of another order", "composite q"}
    for name, group in unsuitable(domain(1024, 160)).items():
        questions = [("build",)]
        if name not in ("q = 0", "oversized q"):
            questions.append(signing(group, 1, b"", 1, table=0))
        (size, status), *signed = ask(program, questions, *group.arguments())
        assert status == Status.BAD_DOMAIN, name
        assert (size > 0) == (name in needs_arithmetic), name
        assert signed in ([], [[Status.BAD_DOMAIN, 0, 0]]), name


@pytest.mark.parametrize("p_bits", [2, 64, 65, 192, 448, 511])
def test_a_q_longer_than_p_is_refused_by_its_length(program, p_bits):
    """GMP would write out of bounds, so this must not be left to a test that q is prime."""
    group = Domain((1 << p_bits) - 1, domain(1024, 512).q, 2)
    cases = [
        (("build",), [0, Status.BAD_DOMAIN]),
        (("check_private", bytes(64)), [Status.BAD_DOMAIN]),
    ]
    cases.append((signing(group, 1, b"", 1, table=0), [Status.BAD_DOMAIN, 0, 0]))
    check(program, cases, *group.arguments())


def test_a_composite_q_that_passes_for_prime_does_no_harm(program):
    """The smallest strong pseudoprime to all thirteen bases."""
    group = domain_of_order(3317044064679887385961981, 200)
    cases = [
        (signing(group, 5, b"z", 7, table=t), [Status.OK, *group.sign(5, b"z", 7)]) for t in (0, 1)
    ]
    check(program, cases, *group.arguments())


def test_leading_zeros_are_refused(program):
    p, q, g = domain(1024, 160).arguments()
    for arguments in [("00" + p, q, "00" + g), (p, "00" + q, g)]:
        check(program, [(("build",), [0, Status.BAD_DOMAIN])], *arguments)


@pytest.mark.parametrize("q", [9, 561, 2047, 3215031751, 318665857834031151167461])
def test_pseudoprime_orders_are_refused(program, q):
    """The last passes the Miller-Rabin test to every prime base up to 37."""
    group = domain_of_order(q, 128)
    assert ask(program, [("build",)], *group.arguments())[0][1] == Status.BAD_DOMAIN
