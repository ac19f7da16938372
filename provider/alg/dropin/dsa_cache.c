#include "dsa_cache.h"

#include <openssl/crypto.h>
#include <stdatomic.h>
#include <string.h>

/* A slot's state. Only the thread that made it OWNED may change the entry; from READY up, the
 * excess counts the loans. Slots outlive their entries, so a stale look at one is harmless. */
enum { EMPTY, OWNED, READY };

enum { HEADROOM_MIN = 64 << 10, HEADROOM_MAX = 1 << 20 };

/* The table, then p, q and g. */
struct entry {
    size_t size;
    struct fastec_dsa_domain domain;
    max_align_t table[];
};

struct dsa_cache_slot {
    _Atomic uint64_t tag;
    _Atomic uint64_t last_used;
    atomic_uint state;
    struct entry *entry;
};

/* Racing threads may lose or misplace a count, which only moves the moment of a build. */
struct tally {
    _Atomic uint64_t tag;
    _Atomic uint64_t since;
    atomic_uint count;
};

struct dsa_cache {
    const struct fastec_dsa *dsa;
    size_t capacity;
    atomic_size_t room;     /* the bytes of it that are free */
    _Atomic uint64_t clock; /* ticks for each signature that finds no table */
    atomic_uint served;     /* counts those that find one */
    atomic_uint next_tally; /* the oldest, which the next new domain takes over */
    struct dsa_cache_slot slots[DSA_CACHE_SLOTS];
    struct tally tallies[DSA_CACHE_TALLIES];
};

/* FNV-1a */
static uint64_t hash(uint64_t state, const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++)
        state = (state ^ bytes[i]) * 0x100000001b3;
    return state;
}

struct dsa_cache_key dsa_cache_key_of(struct fastec_dsa_domain domain)
{
    uint64_t tag = hash(0xcbf29ce484222325, domain.p, domain.p_len);

    tag = hash(hash(tag, domain.q, domain.q_len), domain.g, domain.p_len);
    return (struct dsa_cache_key){domain, tag | 1}; /* zero marks an unused slot or tally */
}

static bool same_domain(const struct fastec_dsa_domain *a, const struct fastec_dsa_domain *b)
{
    return a->p_len == b->p_len && a->q_len == b->q_len && memcmp(a->p, b->p, a->p_len) == 0
           && memcmp(a->q, b->q, a->q_len) == 0 && memcmp(a->g, b->g, a->p_len) == 0;
}

struct dsa_cache *dsa_cache_new(const struct fastec_dsa *dsa, size_t capacity)
{
    struct dsa_cache *cache = OPENSSL_zalloc(sizeof *cache);

    if (cache != NULL) {
        cache->dsa = dsa;
        cache->capacity = capacity;
        atomic_init(&cache->room, capacity);
    }
    return cache;
}

void dsa_cache_free(struct dsa_cache *cache)
{
    for (size_t i = 0; cache != NULL && i < DSA_CACHE_SLOTS; i++)
        if (atomic_load(&cache->slots[i].state) >= READY)
            OPENSSL_free(cache->slots[i].entry);
    OPENSSL_free(cache);
}

static bool pin(struct dsa_cache_slot *slot)
{
    unsigned state = atomic_load(&slot->state);

    while (state >= READY)
        if (atomic_compare_exchange_weak(&slot->state, &state, state + 1))
            return true;
    return false;
}

static bool own(struct dsa_cache_slot *slot, unsigned expected)
{
    return atomic_compare_exchange_strong(&slot->state, &expected, OWNED);
}

bool dsa_cache_borrow(struct dsa_cache_loan *loan, struct dsa_cache *cache,
                      const struct dsa_cache_key *key)
{
    for (size_t i = 0; i < DSA_CACHE_SLOTS; i++) {
        struct dsa_cache_slot *slot = &cache->slots[i];

        if (atomic_load(&slot->tag) != key->tag || !pin(slot))
            continue;
        *loan = (struct dsa_cache_loan){(const void *)slot->entry->table, slot};
        if (same_domain(&slot->entry->domain, &key->domain)) {
            atomic_store(&slot->last_used, atomic_load(&cache->clock));
            return true;
        }
        dsa_cache_return(loan);
    }
    return false;
}

void dsa_cache_return(const struct dsa_cache_loan *loan)
{
    atomic_fetch_sub(&loan->slot->state, 1);
}

/* Frees the least recently used table, of those not on loan and not used since the given time. */
static bool evict(struct dsa_cache *cache, uint64_t since)
{
    struct dsa_cache_slot *oldest = NULL;

    for (size_t i = 0; i < DSA_CACHE_SLOTS; i++) {
        const uint64_t last_used = atomic_load(&cache->slots[i].last_used);

        if (last_used < since && atomic_load(&cache->slots[i].state) == READY) {
            oldest = &cache->slots[i];
            since = last_used;
        }
    }
    if (oldest == NULL || !own(oldest, READY))
        return false;

    const size_t size = oldest->entry->size;

    OPENSSL_free(oldest->entry);
    atomic_fetch_add(&cache->room, size);
    atomic_store(&oldest->tag, 0);
    atomic_store(&oldest->state, EMPTY);
    return true;
}

void dsa_cache_shed(struct dsa_cache *cache)
{
    while (evict(cache, UINT64_MAX))
        continue;
}

/* Whether the program could still allocate a fair amount. Tables are a luxury, so if not they go.
 * The amount stays within the capacity where it can, and is never touched. */
static bool leave_headroom(struct dsa_cache *cache)
{
    const size_t room = atomic_load(&cache->room);
    void *headroom = OPENSSL_malloc(room < HEADROOM_MIN   ? HEADROOM_MIN
                                    : room < HEADROOM_MAX ? room
                                                          : HEADROOM_MAX);
    const bool left = headroom != NULL;

    OPENSSL_free(headroom);
    if (!left)
        dsa_cache_shed(cache);
    return left;
}

/* Owns an empty slot and takes `size` bytes of room, if it can have both. */
static struct dsa_cache_slot *reserve(struct dsa_cache *cache, size_t size)
{
    size_t room = atomic_load(&cache->room);

    do {
        if (room < size)
            return NULL;
    } while (!atomic_compare_exchange_weak(&cache->room, &room, room - size));

    for (size_t i = 0; i < DSA_CACHE_SLOTS; i++)
        if (own(&cache->slots[i], EMPTY))
            return &cache->slots[i];
    atomic_fetch_add(&cache->room, size);
    return NULL;
}

static size_t domain_size(const struct fastec_dsa_domain *domain)
{
    return 2 * domain->p_len + domain->q_len;
}

/* NULL if the domain is not valid, or memory is short. */
static struct entry *entry_new(struct dsa_cache *cache, const struct fastec_dsa_domain *domain,
                               size_t size)
{
    struct entry *entry = OPENSSL_malloc(size);
    void *scratch = OPENSSL_malloc(cache->dsa->scratch_size);
    const bool built =
        leave_headroom(cache) && entry != NULL && scratch != NULL
        && cache->dsa->build_vartime((void *)entry->table, domain, scratch) == FASTEC_OK;

    OPENSSL_free(scratch);
    if (!built) {
        OPENSSL_free(entry);
        return NULL;
    }

    uint8_t *p = (uint8_t *)entry + size - domain_size(domain);

    entry->size = size;
    entry->domain = *domain;
    entry->domain.p = memcpy(p, domain->p, domain->p_len);
    entry->domain.q = memcpy(p + domain->p_len, domain->q, domain->q_len);
    entry->domain.g = memcpy(p + domain->p_len + domain->q_len, domain->g, domain->p_len);
    return entry;
}

/* The tally runs on during a build, and after one that fails, so that no other thread starts the
 * same. A domain that finds no room starts to earn its table afresh. */
static bool build(struct dsa_cache *cache, const struct dsa_cache_key *key, struct tally *tally)
{
    const size_t size = sizeof(struct entry) + cache->dsa->table_size_vartime(&key->domain)
                        + domain_size(&key->domain);
    struct dsa_cache_slot *slot;

    if (size > cache->capacity)
        return false;
    while ((slot = reserve(cache, size)) == NULL) {
        if (!evict(cache, atomic_load(&tally->since))) {
            atomic_store(&tally->count, 0);
            return false;
        }
    }
    slot->entry = entry_new(cache, &key->domain, size);
    if (slot->entry == NULL) {
        atomic_fetch_add(&cache->room, size);
        atomic_store(&slot->state, EMPTY);
        return false;
    }
    atomic_store(&slot->tag, key->tag);
    atomic_store(&slot->last_used, atomic_load(&cache->clock));
    atomic_store(&slot->state, READY);
    atomic_store(&tally->count, 0);
    return true;
}

static struct tally *find_tally(struct dsa_cache *cache, uint64_t tag)
{
    for (size_t i = 0; i < DSA_CACHE_TALLIES; i++)
        if (atomic_load(&cache->tallies[i].tag) == tag)
            return &cache->tallies[i];

    struct tally *tally =
        &cache->tallies[atomic_fetch_add(&cache->next_tally, 1) % DSA_CACHE_TALLIES];

    atomic_store(&tally->count, 0);
    atomic_store(&tally->tag, tag);
    return tally;
}

bool dsa_cache_count(struct dsa_cache *cache, const struct dsa_cache_key *key)
{
    struct dsa_cache_loan loan;

    if (dsa_cache_borrow(&loan, cache, key)) {
        dsa_cache_return(&loan);
        return (atomic_fetch_add(&cache->served, 1) + 1) % DSA_CACHE_WATCH != 0
               || leave_headroom(cache);
    }

    const uint64_t now = atomic_fetch_add(&cache->clock, 1) + 1;
    struct tally *tally = find_tally(cache, key->tag);
    const unsigned earlier = atomic_fetch_add(&tally->count, 1) % DSA_CACHE_PATIENCE;

    if (earlier == 0)
        atomic_store(&tally->since, now);
    return earlier == cache->dsa->table_cost && build(cache, key, tally);
}
