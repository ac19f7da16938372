"""When the cache of DSA tables builds, keeps and evicts. dsa_cache.c sets the numbers used here."""

import pytest
from drive import PROGRAMS, ask, check

pytestmark = pytest.mark.skipif(
    not (PROGRAMS / "dsa_cache").exists(), reason="built without tables or without the provider"
)

SIZE, COST, PATIENCE, SLOTS, INVALID, FORKING = 10000, 3, 4096, 256, 0xBAD, 0xF0C
WATCH, HEADROOM, PLENTY = 64, 1 << 20, 1 << 40


def room_for(tables):
    return tables * (SIZE + 100)


def play(tables, *steps):
    """Asserts each (question, answer), and that all is freed. Returns the count of builds."""
    cases = [(("start", room_for(tables)), [0]), *steps]
    questions = [question for question, _ in cases]
    *answers, (builds, most), leaked = ask("dsa_cache", [*questions, ("totals",), ("start", 0)])
    assert answers == [answer for _, answer in cases]
    assert most <= room_for(tables) and leaked == [0]
    return builds


def signs(domain, count, with_table):
    return ("sign", domain, count), [with_table]


def earns(domain):
    return signs(domain, COST + 1, 1)


def ration(limit, tables_now):
    return ("ration", limit), [tables_now]


def test_a_table_is_built_once_it_is_earned():
    assert play(1, signs(1, COST, 0)) == 0
    assert play(1, signs(1, COST, 0), signs(1, 10000, 10000)) == 1
    assert play(0, signs(1, 10000, 0)) == 0


def test_domains_that_sign_once_build_nothing():
    assert play(4, *(signs(i, 1, 0) for i in range(2000))) == 0


@pytest.mark.parametrize("tables", [1, 7, 2 * SLOTS])
def test_a_thousand_domains_stay_under_the_cap(tables):
    kept = min(tables, SLOTS)
    steps = [earns(i) for i in range(1000)]
    steps += [signs(i, 1, int(i >= 1000 - kept)) for i in range(1000)]
    assert play(tables, *steps) == 1000


def test_the_least_recently_used_gives_way():
    steps = [earns(1), earns(2), signs(9, 1, 0), signs(1, 1, 1), earns(3)]
    assert play(2, *steps, signs(1, 1, 1), signs(2, 1, 0)) == 3


def test_busy_domains_do_not_evict_each_other():
    rounds = [signs(i, 1, int(i < 2 and turn >= COST)) for turn in range(50) for i in range(5)]
    assert play(2, *rounds, signs(4, 10 * COST, 10 * COST - 5)) == 3


def test_a_table_on_loan_stays():
    lend = ("lend", 1), [1]
    assert play(1, earns(1), lend, signs(2, 5 * (COST + 1), 0), lend, earns(2)) == 2


def test_equal_tags_do_not_mix_domains_up():
    assert play(2, (("collide",), []), earns(1), earns(2), signs(1, 5, 5), signs(3, 1, 0)) == 2


def test_an_invalid_domain_is_rarely_tried_and_takes_no_room():
    assert play(1, signs(INVALID, 2 * PATIENCE, 0), earns(1)) == 3


def test_a_failed_allocation_is_survived_and_retried():
    steps = [ration(0, 0), signs(1, PATIENCE, 0), ration(PLENTY, 0), earns(1)]
    check("dsa_cache", [(("start", room_for(1)), [0]), *steps])


def test_no_table_takes_the_last_of_the_memory():
    steps = [ration(HEADROOM + 3 * SIZE, 0), earns(1), earns(2), signs(3, COST + 1, 0)]
    assert play(1000, *steps, ration(PLENTY, 0)) == 2


def test_tables_give_way_when_memory_becomes_short():
    steps = [earns(1), earns(2), ration(HEADROOM, 2), signs(1, WATCH, WATCH - 1)]
    assert play(1000, *steps, ration(PLENTY, 0), earns(2)) == 3


def test_a_child_forked_during_a_build_makes_its_own_table():
    assert play(2, earns(FORKING), (("reap",), [0])) == 1


def test_threads_share_a_cache_that_is_too_small():
    questions = [("start", room_for(3)), ("race",), ("totals",), ("start", 0)]
    _, (served,), (builds, most), leaked = ask("dsa_cache", questions)
    assert served > builds > 100 and most <= room_for(3) and leaked == [0]
