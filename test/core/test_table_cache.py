"""When the cache of tables builds, keeps and evicts. table_cache.c sets the numbers used here."""

from statistics import mean

import pytest
from harness.drive import PROGRAMS, ask, check

pytestmark = pytest.mark.skipif(
    not (PROGRAMS / "table_cache").exists(), reason="built without the provider"
)

SIZE, COST, INVALID, FORKING, OTHER = 100_000, 3, 0xBAD, 0xF0C, 1 << 30
RETRY, HEADROOM_EVERY, HEADROOM, PLENTY = 4096, 64, 1 << 20, 1 << 40
LEASE, LEASES_MAX = 1024, 64
SIGNING, VERIFYING = 0, 1
REAL, REFUSED = 1, 2
# The use that builds a table, if every random draw wins.
NEEDED = {SIGNING: 2 * COST + 1, VERIFYING: COST + 1}
both_purposes = pytest.mark.parametrize("purpose", NEEDED)


def room_for(tables):
    """The index takes up to 1.2% beside them."""
    return tables * (SIZE + 1300) + 1500 * (tables > 0)


def play(purpose, tables, *steps):
    """Asserts each (question, answer), and that all is freed. Returns the count of builds."""
    cases = [(("start", purpose, room_for(tables)), [0]), *steps]
    questions = [question for question, _ in cases]
    *answers, (builds, most), leaked = ask(
        "table_cache", [*questions, ("totals",), ("start", 0, 0)]
    )
    assert answers == [answer for _, answer in cases]
    assert most <= room_for(tables) and leaked == [0]
    return builds


def uses(number, count, with_table):
    return ("succeed", number, count), [with_table]


def gets_table(number, purpose=SIGNING):
    return uses(number, NEEDED[purpose] + 1, 1)


def waits(count):
    """Time passes, in uses of keys that never recur."""
    return ("flood", count, 1, 0, count + 1), [0]


def fails(number, count, with_table):
    return ("fail", number, count), [with_table]


def replays(earlier):
    """For many keys, the uses without a table that follow some earlier ones."""
    numbers = range(10_000, 12_000)
    questions = [("start", VERIFYING, PLENTY), ("randomness", REAL)]
    questions += [each for n in numbers for each in (("succeed", n, earlier), ("replay", n))]
    return [count for (count,) in ask("table_cache", questions)[3::2]]


def set_limit(limit, tables_now):
    return ("set_limit", limit), [tables_now]


@both_purposes
def test_a_table_is_built_after_enough_uses(purpose):
    assert play(purpose, 1, uses(1, NEEDED[purpose] - 1, 0)) == 0
    assert play(purpose, 1, uses(1, NEEDED[purpose], 0), uses(1, 10000, 10000)) == 1
    assert play(purpose, 0, uses(1, 10000, 0)) == 0


def test_failures_build_nothing_but_are_served():
    steps = [fails(1, 10000, 0), gets_table(1, VERIFYING), fails(1, 5, 5)]
    assert play(VERIFYING, 1, *steps) == 1


def test_failures_age_no_table():
    steps = [gets_table(1, VERIFYING), fails(2, 2 * LEASES_MAX * LEASE, 0), uses(2, 100, 0)]
    assert play(VERIFYING, 1, *steps, uses(1, 1, 1)) == 1


def test_failures_renew_no_lease():
    steps = [gets_table(1, VERIFYING), *[waits(LEASE), fails(1, 2, 2)] * (LEASES_MAX // 2 + 1)]
    assert play(VERIFYING, 1, *steps, gets_table(2, VERIFYING), uses(1, 1, 0)) == 2


def test_a_build_comes_after_five_times_its_cost_on_average():
    counts = replays(0)
    assert min(counts) == COST + 1 and mean(counts) == pytest.approx(5 * COST, rel=0.12)


@pytest.mark.parametrize("earlier", [COST, 2 * COST, 4 * COST])
def test_the_wait_for_a_table_does_not_depend_on_earlier_uses(earlier):
    counts = [count for count in replays(earlier) if count > 0]
    assert len(set(counts)) > 8 * COST and mean(counts) == pytest.approx(4 * COST, rel=0.2)


def test_forked_workers_build_at_different_moments():
    questions = [("start", VERIFYING, PLENTY), ("randomness", REAL), ("succeed", 1, COST)]
    counts = ask("table_cache", questions + [("replay_forked", 1)] * 40)[3:]
    assert len({count for (count,) in counts}) > 5


def test_without_randomness_only_signing_builds():
    refused = ("randomness", REFUSED), []
    assert play(VERIFYING, 1, refused, uses(1, 10 * RETRY, 0)) == 0
    assert play(SIGNING, 1, refused, gets_table(1)) == 1


@both_purposes
def test_an_evicted_table_leaves_no_resident_pages_with_the_hosts_allocator(purpose):
    steps = [gets_table(1, purpose), waits(LEASES_MAX * LEASE), gets_table(2, purpose)]
    assert play(purpose, 1, *steps, (("resident",), [0])) == 2


def test_tables_are_mapped_unless_the_host_has_an_allocator():
    start = ("start", SIGNING, 4 * SIZE), [0]
    check("table_cache", [start, *map(gets_table, range(9)), (("unmap", 8), [1, 1])], "mapped")


@both_purposes
def test_subjects_that_differ_in_a_bit_or_in_their_maker_share_nothing(purpose):
    others = [1 ^ 1 << bit for bit in range(64)]
    steps = [gets_table(1, purpose), *(uses(number, 1, 0) for number in others)]
    assert 1 ^ OTHER in others
    assert play(purpose, 80, *steps, uses(1 ^ OTHER, NEEDED[purpose] + 2, 3)) == 2


def test_a_million_one_time_keys_build_nothing_and_leave_a_busy_key_its_table():
    flood = ("flood", 1_000_000, 1, 1, 200_000), [0]
    assert play(VERIFYING, 80, gets_table(1, VERIFYING), flood) == 1


def test_a_busy_key_gets_table_its_table_among_one_time_keys():
    start, flood = ("start", VERIFYING, room_for(80)), ("flood", 100_000, 1, 1, 100)
    _, (missed,) = ask("table_cache", [start, flood])
    assert NEEDED[VERIFYING] <= missed < 3 * NEEDED[VERIFYING]


@pytest.mark.parametrize("each", [NEEDED[VERIFYING], 100, 5000])
def test_keys_that_get_tables_and_vanish_evict_no_busy_key(each):
    count = 500_000 // each
    flood = ("flood", count, each, 1, LEASE - 1), [0]
    assert 4 < play(VERIFYING, 4, gets_table(1, VERIFYING), flood) <= count + 1


def test_a_lease_grows_with_use_up_to_a_limit():
    needed, margin = NEEDED[VERIFYING], 16
    for hits, leases in ((0, LEASES_MAX // 2), (9, LEASES_MAX // 2 + 9), (999, LEASES_MAX)):
        steps = [uses(1, needed + hits, hits), waits(leases * LEASE - margin)]
        steps += [uses(2, needed, 0), waits(margin), gets_table(2, VERIFYING), uses(1, 1, 0)]
        assert play(VERIFYING, 1, *steps) == 2


@pytest.mark.parametrize("tables", [1, 7, 60])
def test_a_thousand_domains_stay_under_the_cap(tables):
    assert play(SIGNING, tables, *map(gets_table, range(1000)), set_limit(PLENTY, tables)) == 1000


def test_a_large_cache_fills_and_turns_over():
    steps = [*map(gets_table, range(2000)), set_limit(PLENTY, 603)]
    assert play(SIGNING, 600, *steps) == 2000


def test_the_least_recently_used_gives_way():
    steps = [gets_table(1), gets_table(2), uses(1, 1, 1), gets_table(3)]
    assert play(SIGNING, 2, *steps, uses(1, 1, 1), uses(2, 1, 0)) == 3


@both_purposes
def test_busy_subjects_do_not_evict_each_other(purpose):
    rounds = [
        uses(i, 1, int(i < 2 and turn >= NEEDED[purpose])) for turn in range(99) for i in range(4)
    ]
    assert play(purpose, 2, *rounds) == 2


def test_a_table_in_use_stays():
    hold = ("hold", 1), [1]
    assert (
        play(SIGNING, 1, gets_table(1), hold, uses(2, 5 * NEEDED[SIGNING], 0), hold, gets_table(2))
        == 2
    )


@both_purposes
def test_an_invalid_base_is_rarely_tried_and_takes_no_room(purpose):
    assert play(purpose, 1, uses(INVALID, 2 * RETRY, 0), gets_table(1, purpose)) == 2 + 1


def test_a_failed_allocation_is_survived_and_retried():
    no_index = [set_limit(0, 0), uses(1, 100, 0)]
    no_table = [set_limit(SIZE, 0), uses(1, NEEDED[SIGNING] + RETRY, 0)]
    steps = [*no_index, *no_table, set_limit(PLENTY, 0), gets_table(1)]
    check("table_cache", [(("start", SIGNING, room_for(1)), [0]), *steps])


def test_no_table_takes_the_last_of_the_memory():
    steps = [
        set_limit(HEADROOM + 3 * SIZE, 0),
        gets_table(1),
        gets_table(2),
        uses(3, NEEDED[SIGNING] + 1, 0),
    ]
    assert play(SIGNING, 50, *steps, set_limit(PLENTY, 0)) == 2


def test_tables_give_way_when_memory_becomes_short():
    steps = [
        gets_table(1),
        gets_table(2),
        set_limit(HEADROOM, 2),
        uses(1, HEADROOM_EVERY - 15, HEADROOM_EVERY - 16),
    ]
    assert play(SIGNING, 50, *steps, set_limit(PLENTY, 0), gets_table(2)) == 3


@both_purposes
def test_a_child_forked_during_a_build_makes_its_own_table(purpose):
    assert play(purpose, 2, gets_table(FORKING, purpose), (("reap",), [0])) == 1


def test_threads_share_a_cache_that_is_too_small():
    questions = [("start", SIGNING, room_for(3)), ("race",), ("totals",), ("start", 0, 0)]
    _, (served,), (builds, most), leaked = ask("table_cache", questions)
    assert served > builds > 100 and most <= room_for(3) + 8 * 65536 and leaked == [0]
