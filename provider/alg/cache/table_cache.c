#include "table_cache.h"

#include "table_memory.h"
#include "use_counter.h"

/* In the tests' build any first use gets a table, and leases end at once. */
#ifndef TABLES_AT_ONCE
#define TABLES_AT_ONCE false
#endif

/* Time is the number of uses that counted, in one partition. */
static const struct policy {
    unsigned minimum, odds;  /* of struct threshold, in multiples of the cost of a build */
    unsigned lease;          /* the time that one use adds, up to LEASES_MAX of them */
    unsigned headroom_every; /* the time between checks for free memory; a power of two */
} policies[TABLE_PURPOSES] = {
    [FOR_SIGNING] = {.minimum = 2, .odds = 0, .lease = 0, .headroom_every = 64},
    /* An attacker may choose these keys, and can see a build by its time. With a fixed threshold,
     * replaying a key's signature until then would give the exact count of its earlier uses. On
     * average a build comes after five times its cost. */
    [FOR_VERIFYING] = {.minimum = 1, .odds = 4, .lease = 1024, .headroom_every = 1024},
};

enum { LEASES_MAX = 64, HEADROOM_MIN = 64 << 10, HEADROOM_MAX = 1 << 20 };

enum {
    WAYS = 8,              /* the slots that can hold one subject's table */
    SLOT_BYTES = 16 << 10, /* of capacity for each slot: tables are several times as large */
    SLOTS_MAX = 1 << 16,
    SEARCH_SLOTS = 512, /* that one search for a table to evict looks at */
};

/* A slot's state. Only the thread that made it CLAIMED may change the entry. READY + n means that n
 * threads are using the table. Slots outlive their entries, so reading a stale one is harmless. */
enum { EMPTY, CLAIMED, READY };

/* The table, then its subject's name. */
struct entry {
    size_t size, name_len;
    const struct fastec_table_maker *maker;
    uint64_t table[];
};

_Static_assert(_Alignof(struct entry) == FASTEC_ALIGNMENT, "the host's allocator gives no more");

struct slot {
    _Atomic uint64_t tag; /* narrows the search; zero if the slot is not ready */
    _Atomic uint64_t leased_until;
    atomic_uint state;
    struct entry *entry;
};

struct partition {
    struct table_memory memory;
    size_t slot_count; /* a power of two; there is a set of counters for each */
    size_t capacity;   /* for entries, and for the scratch of builds */
    atomic_size_t free_bytes;
    _Atomic uint64_t clock;
    atomic_size_t next_search; /* where the next search for a table to evict starts */
    struct use_counter (*counters)[COUNTER_WAYS];
    struct slot slots[];
};

static size_t partition_size(size_t slot_count)
{
    return sizeof(struct partition)
           + slot_count * (sizeof(struct slot) + COUNTER_WAYS * sizeof(struct use_counter));
}

static uint64_t mix(uint64_t state, uint64_t word)
{
    const unsigned __int128 product = (unsigned __int128)(state ^ word) * 0x9e3779b97f4a7c15;

    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* A cryptographic hash would cost a one-time key more than the rest of the cache does. No verdict
 * or bound rests on this hash, and the addresses in it make collisions hard to plan. */
static uint64_t tag_of(const struct table_subject *subject, const struct partition *part)
{
    const uint8_t *name = subject->name;
    uint64_t state = mix(mix(0, (uintptr_t)part), (uintptr_t)subject->maker), word;
    size_t left = subject->name_len;

    for (; left >= sizeof word; left -= sizeof word, name += sizeof word) {
        memcpy(&word, name, sizeof word);
        state = mix(state, word);
    }
    while (left > 0)
        state = mix(state, name[--left]);
    return mix(state, subject->name_len) | UINT64_C(1) << 63;
}

static struct slot *slots_for(struct partition *part, uint64_t tag)
{
    return &part->slots[tag & (part->slot_count - WAYS)];
}

static struct use_counter *counters_for(struct partition *part, uint64_t tag)
{
    return part->counters[tag & (part->slot_count - 1)];
}

static uint8_t *entry_name(struct entry *entry)
{
    return (uint8_t *)entry + entry->size - entry->name_len;
}

static bool entry_matches(struct entry *entry, const struct table_subject *subject)
{
    return entry->maker == subject->maker && entry->name_len == subject->name_len
           && memcmp(entry_name(entry), subject->name, subject->name_len) == 0;
}

/* Keeps the slot's table from being freed. False if it has none. */
static bool pin(struct slot *slot)
{
    unsigned state = atomic_load(&slot->state);

    while (state >= READY)
        if (atomic_compare_exchange_weak(&slot->state, &state, state + 1))
            return true;
    return false;
}

static void unpin(struct slot *slot)
{
    atomic_fetch_sub(&slot->state, 1);
}

static bool claim(struct slot *slot, unsigned expected)
{
    return atomic_compare_exchange_strong(&slot->state, &expected, CLAIMED);
}

/* Racing threads may lose an extension. */
static void extend_lease(struct slot *slot, enum table_purpose purpose, uint64_t now,
                         uint64_t leases)
{
    const uint64_t lease = TABLES_AT_ONCE ? 0 : policies[purpose].lease;
    const uint64_t until = atomic_load(&slot->leased_until);
    const uint64_t left = (until > now ? until - now : 0) + leases * lease;

    atomic_store_explicit(&slot->leased_until,
                          now + (left < LEASES_MAX * lease ? left : LEASES_MAX * lease),
                          memory_order_relaxed);
}

struct table_ref table_get(struct table_cache *cache, enum table_purpose purpose,
                           struct table_subject subject)
{
    struct table_ref ref = {.cache = cache, .purpose = purpose, .subject = subject};
    struct partition *part = atomic_load(&cache->partitions[purpose]);

    if (part == NULL || subject.maker == NULL)
        return ref;
    ref.tag = tag_of(&subject, part);

    struct slot *slots = slots_for(part, ref.tag);

    /* Prefetch this key's counters, which are needed once its signature is checked. */
    for (size_t way = 0; way < COUNTER_WAYS; way++)
        __builtin_prefetch(&counters_for(part, ref.tag)[way]);
    for (struct slot *slot = slots; slot < slots + WAYS; slot++) {
        if (atomic_load(&slot->tag) != ref.tag || !pin(slot))
            continue;
        if (entry_matches(slot->entry, &subject)) {
            ref.slot = slot;
            ref.table = slot->entry->table;
            break;
        }
        unpin(slot);
    }
    return ref;
}

/* Frees a slot's table, unless it is in use. */
static bool remove_table(struct partition *part, struct slot *slot,
                         void (*free_block)(const struct table_memory *, void *, size_t))
{
    if (!claim(slot, READY))
        return false;

    const size_t size = slot->entry->size;

    free_block(&part->memory, slot->entry, size);
    atomic_fetch_add(&part->free_bytes, size);
    atomic_store(&slot->tag, 0);
    atomic_store(&slot->leased_until, 0);
    atomic_store(&slot->state, EMPTY);
    return true;
}

/* Frees the unused table whose lease ended first among these slots', if that was before `since`. */
static bool evict(struct partition *part, struct slot *slots, size_t count, uint64_t since)
{
    struct slot *oldest = NULL;

    for (struct slot *slot = slots; slot < slots + count; slot++) {
        const uint64_t until = atomic_load(&slot->leased_until);

        if (until < since && atomic_load(&slot->state) == READY) {
            oldest = slot;
            since = until;
        }
    }
    return oldest != NULL && remove_table(part, oldest, table_memory_discard);
}

void table_cache_flush(struct table_cache *cache)
{
    for (size_t purpose = 0; purpose < TABLE_PURPOSES; purpose++) {
        struct partition *part = atomic_load(&cache->partitions[purpose]);

        for (size_t i = 0; part != NULL && i < part->slot_count; i++)
            remove_table(part, &part->slots[i], table_memory_free);
    }
}

void table_cache_release(struct table_cache *cache)
{
    for (size_t purpose = 0; purpose < TABLE_PURPOSES; purpose++) {
        struct partition *part = atomic_exchange(&cache->partitions[purpose], NULL);

        if (part == NULL)
            continue;

        const struct table_memory memory = part->memory;

        for (struct slot *slot = part->slots; slot < part->slots + part->slot_count; slot++)
            if (atomic_load(&slot->state) >= READY)
                table_memory_free(&memory, slot->entry, slot->entry->size);
        table_memory_free(&memory, part, partition_size(part->slot_count));
    }
}

/* Whether the program could still allocate a fair amount. If not, frees the tables. The probe stays
 * within the capacity where it can, and its memory is never touched. */
static bool check_headroom(struct table_cache *cache, struct partition *part)
{
    const size_t free_bytes = atomic_load(&part->free_bytes);
    const size_t size = free_bytes < HEADROOM_MIN   ? HEADROOM_MIN
                        : free_bytes < HEADROOM_MAX ? free_bytes
                                                    : HEADROOM_MAX;
    void *headroom = table_memory_allocate(&part->memory, size);
    const bool left = headroom != NULL;

    table_memory_free(&part->memory, headroom, size);
    if (!left)
        table_cache_flush(cache);
    return left;
}

/* Takes `size` bytes of the capacity. May evict tables whose leases ended before `since`. */
static bool reserve_bytes(struct partition *part, size_t size, uint64_t since)
{
    const size_t count = part->slot_count < SEARCH_SLOTS ? part->slot_count : SEARCH_SLOTS;

    for (;;) {
        size_t free_bytes = atomic_load(&part->free_bytes);

        while (free_bytes >= size)
            if (atomic_compare_exchange_weak(&part->free_bytes, &free_bytes, free_bytes - size))
                return true;

        const size_t start = atomic_fetch_add(&part->next_search, count) & (part->slot_count - 1);

        if (!evict(part, part->slots + start, count, since))
            return false;
    }
}

/* Claims one of a subject's slots. May evict likewise. */
static struct slot *reserve_slot(struct partition *part, uint64_t tag, uint64_t since)
{
    struct slot *slots = slots_for(part, tag);

    do {
        for (struct slot *slot = slots; slot < slots + WAYS; slot++)
            if (claim(slot, EMPTY))
                return slot;
    } while (evict(part, slots, WAYS, since));
    return NULL;
}

/* NULL if the base is not valid, or memory is short. */
static struct entry *entry_new(const struct table_ref *ref, struct partition *part, size_t size)
{
    const struct table_subject *subject = &ref->subject;
    struct entry *entry = table_memory_allocate(&part->memory, size);
    void *scratch = table_memory_allocate(&part->memory, subject->maker->scratch_size);
    const bool built =
        check_headroom(ref->cache, part) && entry != NULL && scratch != NULL
        && subject->maker->build_vartime(entry->table, subject->base, scratch) == FASTEC_OK;

    table_memory_free(&part->memory, scratch, subject->maker->scratch_size);
    if (!built) {
        table_memory_free(&part->memory, entry, size);
        return NULL;
    }
    *entry = (struct entry){size, subject->name_len, subject->maker};
    memcpy(entry_name(entry), subject->name, subject->name_len);
    return entry;
}

/* The counter is kept during a build, and after one that fails, so that no other thread starts the
 * same build. If the cache has no room, the subject's count starts again from zero. */
static void build(const struct table_ref *ref, struct partition *part, struct use_counter *counter,
                  uint64_t now)
{
    const struct fastec_table_maker *maker = ref->subject.maker;
    const size_t table_size = maker->size_vartime(ref->subject.base);
    const size_t size =
        table_memory_size(&part->memory, sizeof(struct entry) + table_size + ref->subject.name_len);
    const size_t needed = size + maker->scratch_size;
    const uint64_t since = atomic_load(&counter->busy_since);

    if (table_size == 0 || needed > part->capacity)
        return;

    struct slot *slot = reserve_slot(part, ref->tag, since);

    if (slot == NULL || !reserve_bytes(part, needed, since)) {
        if (slot != NULL)
            atomic_store(&slot->state, EMPTY);
        counter_free(counter);
        return;
    }
    slot->entry = entry_new(ref, part, size);
    atomic_fetch_add(&part->free_bytes, slot->entry != NULL ? maker->scratch_size : needed);
    if (slot->entry == NULL) {
        atomic_store(&slot->state, EMPTY);
        return;
    }
    extend_lease(slot, ref->purpose, now, LEASES_MAX / 2);
    atomic_store(&slot->tag, ref->tag);
    atomic_store(&slot->state, READY);
    counter_free(counter);
}

/* Allocates the partition at the first use that counts. NULL while memory is short. */
static struct partition *partition_for(struct table_cache *cache, enum table_purpose purpose)
{
    const size_t capacity = cache->capacities[purpose];
    struct partition *part = atomic_load(&cache->partitions[purpose]);
    size_t count = WAYS;

    if (part != NULL)
        return part;
    while (count < SLOTS_MAX && count * SLOT_BYTES < capacity)
        count *= 2;

    const struct table_memory memory = table_memory_choose(cache->provider);
    const size_t size = table_memory_size(&memory, partition_size(count));
    struct partition *made = size < capacity ? table_memory_allocate(&memory, size) : NULL;

    if (made == NULL)
        return NULL;
    memset(made, 0, size);
    made->memory = memory;
    made->slot_count = count;
    made->capacity = capacity - size;
    made->counters = (void *)(made->slots + count);
    atomic_init(&made->free_bytes, made->capacity);
    if (atomic_compare_exchange_strong(&cache->partitions[purpose], &part, made))
        return made;
    table_memory_free(&memory, made, size);
    return part;
}

/* Returns the new time. */
static uint64_t tick(struct partition *part)
{
    return atomic_fetch_add(&part->clock, 1) + 1;
}

static void count_miss(struct table_ref ref)
{
    struct partition *part = partition_for(ref.cache, ref.purpose);

    if (part == NULL)
        return;
    if (ref.tag == 0)
        ref.tag = tag_of(&ref.subject, part);

    const struct policy *policy = &policies[ref.purpose];
    const unsigned cost = TABLES_AT_ONCE ? 0 : ref.subject.maker->cost;
    const struct threshold threshold = {policy->minimum * cost, policy->odds * cost};
    const uint64_t now = tick(part);
    struct use_counter *counter =
        counter_increment(counters_for(part, ref.tag), ref.tag, now, threshold);

    if (counter != NULL)
        build(&ref, part, counter, now);
}

static void count_hit(const struct table_ref *ref)
{
    struct partition *part = atomic_load(&ref->cache->partitions[ref->purpose]);
    const uint64_t now = tick(part);

    extend_lease(ref->slot, ref->purpose, now, 1);
    unpin(ref->slot);
    if ((now & (policies[ref->purpose].headroom_every - 1)) == 0)
        check_headroom(ref->cache, part);
}

void table_put(const struct table_ref *ref, bool counts)
{
    if (ref->subject.maker == NULL || ref->cache->capacities[ref->purpose] == 0)
        return;
    if (counts || TABLES_AT_ONCE) {
        if (ref->table != NULL)
            count_hit(ref);
        else
            count_miss(*ref);
    } else if (ref->table != NULL) {
        unpin(ref->slot);
    }
}
