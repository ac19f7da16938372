#include "table_cache.h"

#include <openssl/crypto.h>

#include "support/error.h"
#include "table_tally.h"

/* A test's build gives a table at the first use of any kind, and lets it go as quickly. */
#ifndef TABLES_AT_ONCE
#define TABLES_AT_ONCE false
#endif

/* Time is counted in the uses of a shelf. */
static const struct policy {
    unsigned earning; /* the uses that earn a table cost this many times its build */
    unsigned lease;   /* that one use adds, up to LEASES_MAX of them */
    unsigned watch;   /* between two looks at the memory that is left; a power of two */
} policies[TABLE_PURPOSES] = {
    [FOR_SIGNING] = {.earning = 2, .lease = 0, .watch = 64},
    /* Here a stranger may choose the keys. */
    [FOR_VERIFYING] = {.earning = 5, .lease = 1024, .watch = 1024},
};

enum { LEASES_MAX = 64, HEADROOM_MIN = 64 << 10, HEADROOM_MAX = 1 << 20 };

enum {
    WAYS = 8,              /* the slots in which one subject's table may be */
    SLOT_BYTES = 16 << 10, /* of capacity for each slot: tables are several times as large */
    SLOTS_MAX = 1 << 16,
    SEARCH_SLOTS = 512, /* that one search for a table to evict looks at */
};

/* A slot's state. Only the thread that made it OWNED may change the entry; from READY up, the
 * excess counts the loans. Slots outlive their entries, so a stale look at one is harmless. */
enum { EMPTY, OWNED, READY };

/* The table, then its subject's name. */
struct entry {
    size_t size, name_len;
    const struct fastec_table_maker *maker;
    max_align_t table[];
};

struct slot {
    _Atomic uint64_t tag; /* narrows the search; zero if the slot is not ready */
    _Atomic uint64_t leased_until;
    atomic_uint state;
    struct entry *entry;
};

struct shelf {
    size_t slot_count;  /* a power of two; there is a group of tallies for each */
    size_t capacity;    /* for entries, and for the scratch of builds */
    atomic_size_t room; /* the bytes of it that are free */
    _Atomic uint64_t clock;
    atomic_size_t hand; /* where the next search starts */
    struct tally (*tallies)[TALLY_WAYS];
    struct slot slots[];
};

static uint64_t mix(uint64_t state, uint64_t word)
{
    const unsigned __int128 product = (unsigned __int128)(state ^ word) * 0x9e3779b97f4a7c15;

    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* A hash of libcrypto's would cost a key that never recurs more than all the rest. No verdict or
 * bound rests on this one, and the addresses in it make collisions hard to plan. */
static uint64_t tag_of(const struct table_subject *subject, const struct shelf *shelf)
{
    const uint8_t *name = subject->name;
    uint64_t state = mix(mix(0, (uintptr_t)shelf), (uintptr_t)subject->maker), word;
    size_t left = subject->name_len;

    for (; left >= sizeof word; left -= sizeof word, name += sizeof word) {
        memcpy(&word, name, sizeof word);
        state = mix(state, word);
    }
    while (left > 0)
        state = mix(state, name[--left]);
    return mix(state, subject->name_len) | UINT64_C(1) << 63;
}

static struct slot *slots_for(struct shelf *shelf, uint64_t tag)
{
    return &shelf->slots[tag & (shelf->slot_count - WAYS)];
}

static struct tally *tallies_for(struct shelf *shelf, uint64_t tag)
{
    return shelf->tallies[tag & (shelf->slot_count - 1)];
}

static uint8_t *name_in(struct entry *entry)
{
    return (uint8_t *)entry + entry->size - entry->name_len;
}

static bool is_of(struct entry *entry, const struct table_subject *subject)
{
    return entry->maker == subject->maker && entry->name_len == subject->name_len
           && memcmp(name_in(entry), subject->name, subject->name_len) == 0;
}

static bool pin(struct slot *slot)
{
    unsigned state = atomic_load(&slot->state);

    while (state >= READY)
        if (atomic_compare_exchange_weak(&slot->state, &state, state + 1))
            return true;
    return false;
}

static bool own(struct slot *slot, unsigned expected)
{
    return atomic_compare_exchange_strong(&slot->state, &expected, OWNED);
}

/* Racing threads may lose a lease. */
static void extend(struct slot *slot, const struct table_loan *loan, uint64_t leases)
{
    const uint64_t lease = TABLES_AT_ONCE ? 0 : policies[loan->purpose].lease;
    const uint64_t until = atomic_load(&slot->leased_until);
    const uint64_t left = (until > loan->time ? until - loan->time : 0) + leases * lease;

    atomic_store_explicit(&slot->leased_until,
                          loan->time + (left < LEASES_MAX * lease ? left : LEASES_MAX * lease),
                          memory_order_relaxed);
}

struct table_loan table_borrow(struct table_cache *cache, enum table_purpose purpose,
                               struct table_subject subject)
{
    struct table_loan loan = {.cache = cache, .purpose = purpose, .subject = subject};
    struct shelf *shelf = atomic_load(&cache->shelves[purpose]);

    if (shelf == NULL || subject.maker == NULL)
        return loan;
    loan.tag = tag_of(&subject, shelf);
    loan.time = atomic_fetch_add(&shelf->clock, 1) + 1;

    struct slot *slots = slots_for(shelf, loan.tag);

    /* A stranger's tallies are in no processor cache. They arrive while its signature is checked.
     */
    for (size_t way = 0; way < TALLY_WAYS; way++)
        __builtin_prefetch(&tallies_for(shelf, loan.tag)[way]);
    for (struct slot *slot = slots; slot < slots + WAYS; slot++) {
        if (atomic_load(&slot->tag) != loan.tag || !pin(slot))
            continue;
        if (is_of(slot->entry, &subject)) {
            extend(slot, &loan, 1);
            loan.slot = slot;
            loan.table = slot->entry->table;
            break;
        }
        atomic_fetch_sub(&slot->state, 1);
    }
    return loan;
}

/* Frees a table unless it is on loan. */
static bool discard(struct shelf *shelf, struct slot *slot)
{
    if (!own(slot, READY))
        return false;

    const size_t size = slot->entry->size;

    OPENSSL_free(slot->entry);
    atomic_fetch_add(&shelf->room, size);
    atomic_store(&slot->tag, 0);
    atomic_store(&slot->leased_until, 0);
    atomic_store(&slot->state, EMPTY);
    return true;
}

/* Frees the table whose lease ended first among these slots', if that was before `since`. */
static bool evict(struct shelf *shelf, struct slot *slots, size_t count, uint64_t since)
{
    struct slot *oldest = NULL;

    for (struct slot *slot = slots; slot < slots + count; slot++) {
        const uint64_t until = atomic_load(&slot->leased_until);

        if (until < since && atomic_load(&slot->state) == READY) {
            oldest = slot;
            since = until;
        }
    }
    return oldest != NULL && discard(shelf, oldest);
}

void table_cache_shed(struct table_cache *cache)
{
    for (size_t purpose = 0; purpose < TABLE_PURPOSES; purpose++) {
        struct shelf *shelf = atomic_load(&cache->shelves[purpose]);

        for (size_t i = 0; shelf != NULL && i < shelf->slot_count; i++)
            discard(shelf, &shelf->slots[i]);
    }
}

void table_cache_release(struct table_cache *cache)
{
    for (size_t purpose = 0; purpose < TABLE_PURPOSES; purpose++) {
        struct shelf *shelf = atomic_exchange(&cache->shelves[purpose], NULL);

        for (size_t i = 0; shelf != NULL && i < shelf->slot_count; i++)
            if (atomic_load(&shelf->slots[i].state) >= READY)
                OPENSSL_free(shelf->slots[i].entry);
        OPENSSL_free(shelf);
    }
}

/* Going without a table is no failure, so an allocator's complaint is dropped. */
static void *try_to_allocate(const struct table_cache *cache, size_t size)
{
    errors_hold(cache->provider);

    void *memory = OPENSSL_malloc(size);

    errors_drop(cache->provider);
    return memory;
}

/* Whether the program could still allocate a fair amount. Tables are a luxury, so if not they go.
 * The amount stays within the capacity where it can, and is never touched. */
static bool leave_headroom(struct table_cache *cache, struct shelf *shelf)
{
    const size_t room = atomic_load(&shelf->room);
    void *headroom = try_to_allocate(cache, room < HEADROOM_MIN   ? HEADROOM_MIN
                                            : room < HEADROOM_MAX ? room
                                                                  : HEADROOM_MAX);
    const bool left = headroom != NULL;

    OPENSSL_free(headroom);
    if (!left)
        table_cache_shed(cache);
    return left;
}

/* Takes `size` bytes of room, from tables whose leases ended before `since` if need be. */
static bool take_room(struct shelf *shelf, size_t size, uint64_t since)
{
    const size_t count = shelf->slot_count < SEARCH_SLOTS ? shelf->slot_count : SEARCH_SLOTS;

    for (;;) {
        size_t room = atomic_load(&shelf->room);

        while (room >= size)
            if (atomic_compare_exchange_weak(&shelf->room, &room, room - size))
                return true;

        const size_t start = atomic_fetch_add(&shelf->hand, count) & (shelf->slot_count - 1);

        if (!evict(shelf, shelf->slots + start, count, since))
            return false;
    }
}

/* Owns one of a subject's slots, likewise. */
static struct slot *take_slot(struct shelf *shelf, uint64_t tag, uint64_t since)
{
    struct slot *slots = slots_for(shelf, tag);

    do {
        for (struct slot *slot = slots; slot < slots + WAYS; slot++)
            if (own(slot, EMPTY))
                return slot;
    } while (evict(shelf, slots, WAYS, since));
    return NULL;
}

/* NULL if the base is not valid, or memory is short. */
static struct entry *entry_new(const struct table_loan *loan, struct shelf *shelf, size_t size)
{
    const struct table_subject *subject = &loan->subject;
    struct entry *entry = try_to_allocate(loan->cache, size);
    void *scratch = try_to_allocate(loan->cache, subject->maker->scratch_size);
    const bool built =
        leave_headroom(loan->cache, shelf) && entry != NULL && scratch != NULL
        && subject->maker->build_vartime(entry->table, subject->base, scratch) == FASTEC_OK;

    OPENSSL_free(scratch);
    if (!built) {
        OPENSSL_free(entry);
        return NULL;
    }
    *entry = (struct entry){size, subject->name_len, subject->maker};
    memcpy(name_in(entry), subject->name, subject->name_len);
    return entry;
}

/* The tally runs on during a build, and after one that fails, so that no other thread starts the
 * same. A subject that finds no room starts to earn its table afresh. */
static void build(const struct table_loan *loan, struct shelf *shelf, struct tally *tally)
{
    const struct fastec_table_maker *maker = loan->subject.maker;
    const size_t table_size = maker->size_vartime(loan->subject.base);
    const size_t size = sizeof(struct entry) + table_size + loan->subject.name_len;
    const size_t needed = size + maker->scratch_size;
    const uint64_t since = atomic_load(&tally->since);

    if (table_size == 0 || needed > shelf->capacity)
        return;

    struct slot *slot = take_slot(shelf, loan->tag, since);

    if (slot == NULL || !take_room(shelf, needed, since)) {
        if (slot != NULL)
            atomic_store(&slot->state, EMPTY);
        tally_free(tally);
        return;
    }
    slot->entry = entry_new(loan, shelf, size);
    atomic_fetch_add(&shelf->room, slot->entry != NULL ? maker->scratch_size : needed);
    if (slot->entry == NULL) {
        atomic_store(&slot->state, EMPTY);
        return;
    }
    extend(slot, loan, LEASES_MAX / 2);
    atomic_store(&slot->tag, loan->tag);
    atomic_store(&slot->state, READY);
    tally_free(tally);
}

/* Made at the first use that counts. NULL while memory is short. */
static struct shelf *shelf_for(struct table_cache *cache, enum table_purpose purpose)
{
    const size_t capacity = cache->capacities[purpose];
    struct shelf *shelf = atomic_load(&cache->shelves[purpose]);
    size_t count = WAYS;

    if (shelf != NULL)
        return shelf;
    while (count < SLOTS_MAX && count * SLOT_BYTES < capacity)
        count *= 2;

    const size_t size = sizeof *shelf + count * (sizeof *shelf->slots + sizeof *shelf->tallies);
    struct shelf *made = size < capacity ? try_to_allocate(cache, size) : NULL;

    if (made == NULL)
        return NULL;
    memset(made, 0, size);
    made->slot_count = count;
    made->capacity = capacity - size;
    made->tallies = (void *)(made->slots + count);
    atomic_init(&made->room, made->capacity);
    if (atomic_compare_exchange_strong(&cache->shelves[purpose], &shelf, made))
        return made;
    OPENSSL_free(made);
    return shelf;
}

static void count_use(struct table_loan loan)
{
    struct shelf *shelf = shelf_for(loan.cache, loan.purpose);

    if (shelf == NULL)
        return;
    if (loan.tag == 0)
        loan.tag = tag_of(&loan.subject, shelf);

    const unsigned earning = TABLES_AT_ONCE ? 0 : policies[loan.purpose].earning;
    struct tally *tally = tally_count(tallies_for(shelf, loan.tag), loan.tag, loan.time,
                                      earning * loan.subject.maker->cost);

    if (tally != NULL)
        build(&loan, shelf, tally);
}

void table_return(const struct table_loan *loan, bool counts)
{
    if (loan->table != NULL) {
        atomic_fetch_sub(&loan->slot->state, 1);
        if ((loan->time & (policies[loan->purpose].watch - 1)) == 0)
            leave_headroom(loan->cache, atomic_load(&loan->cache->shelves[loan->purpose]));
    } else if ((counts || TABLES_AT_ONCE) && loan->subject.maker != NULL) {
        count_use(*loan);
    }
}
