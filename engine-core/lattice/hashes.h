/* ML-KEM's hashes, run side by side.
 *
 * Keccak is most of ML-KEM's time, and a permutation costs the same however many of its parallel
 * states, or ways, are in use. So an operation lists the hashes that do not depend on each other,
 * longest first, and each way takes the next of them when it falls idle. A long hash, such as the
 * public key's, then costs little beside the matrix. */
#ifndef LATTICE_HASHES_H
#define LATTICE_HASHES_H

#include <stdbool.h>

#include "lattice/keccak.h"
#include "lattice/pke.h"

/* An entry of the matrix: first its seed, then its coefficients as they are sampled. */
union uniform {
    uint8_t seed[34];
    int16_t kept[256 + 16];
    poly poly;
};

/* Its output is either `len` bytes, or an entry of the matrix that has `len` coefficients so far.
 */
struct hash {
    struct sponge sponge;
    uint8_t *out;
    size_t len;
    union uniform *entry;
};

/* SampleNTT: takes the 12-bit numbers of one block that are below q. Returns true when it has all
 * 256. There is no limit on the number of blocks. */
OUTLINE bool uniform_feed_vartime(struct hash *hash, const union keccak *state, size_t way)
{
    uint8_t block[SHAKE128_RATE];
    int16_t *kept = hash->entry->kept;
    size_t count = hash->len;

    sponge_squeeze(block, sizeof block, state, way);
    for (size_t i = 0; i < sizeof block && count < 256; i += 24)
        count += vec16_keep_below_vartime(kept + count, vec16_unpack(block + i, 12), Q);
    hash->len = count;
    return count >= 256;
}

/* After a permutation: takes any output, and returns whether the hash is complete. */
INLINE bool hash_collect(struct hash *hash, const union keccak *state, size_t way)
{
    if (hash->sponge.in != NULL)
        return false;
    if (hash->entry != NULL)
        return uniform_feed_vartime(hash, state, way);
    sponge_squeeze(hash->out, hash->len, state, way);
    return true;
}

/* The schedule depends only on lengths and on the matrix, which are public. */
OUTLINE void hashes_run(struct hash hashes[], size_t count)
{
    union keccak state = {0};
    struct hash *running[KECCAK_WAYS] = {0};

    for (size_t started = 0, finished = 0; finished < count;) {
        for (size_t way = 0; way < KECCAK_WAYS; way++) {
            if (running[way] == NULL && started < count) {
                if (started >= KECCAK_WAYS)
                    sponge_clear(&state, way);
                running[way] = &hashes[started++];
            }
            if (running[way] != NULL)
                sponge_absorb(&state, way, &running[way]->sponge);
        }
        keccak_permute(&state);
        for (size_t way = 0; way < KECCAK_WAYS; way++) {
            if (running[way] != NULL && hash_collect(running[way], &state, way)) {
                running[way] = NULL;
                finished++;
            }
        }
    }
}

INLINE struct hash hash_of(struct sponge_kind kind, void *out, size_t out_len, const void *in,
                           size_t len)
{
    return (struct hash){{kind, in, len}, out, out_len, NULL};
}

enum { ENTRIES = RANK * RANK };

struct sampled_matrix {
    struct matrix matrix;
    union uniform entries[ENTRIES];
};

/* Lists the hashes that sample the matrix A, or its transpose. */
OUTLINE void hashes_for_matrix(struct hash hashes[ENTRIES], struct sampled_matrix *a,
                               const uint8_t rho[32], bool transposed)
{
    union uniform *entry = a->entries;

    for (size_t i = 0; i < RANK; i++) {
        for (size_t j = 0; j < RANK; j++, entry++) {
            a->matrix.entry[i][j] = &entry->poly;
            memcpy(entry->seed, rho, 32);
            entry->seed[32] = (uint8_t)(transposed ? i : j);
            entry->seed[33] = (uint8_t)(transposed ? j : i);
            *hashes++ = (struct hash){{SHAKE128, entry->seed, sizeof entry->seed}, .entry = entry};
        }
    }
}

/* Lists the calls of PRF for the counters from 0. Each input lies where its output will. */
OUTLINE void hashes_for_noise(struct hash hashes[], struct noise noise[], size_t count,
                              const uint8_t seed[32])
{
    for (size_t i = 0; i < count; i++) {
        uint8_t *bits = noise[i].bits;

        memcpy(bits, seed, 32);
        bits[32] = (uint8_t)i;
        hashes[i] = hash_of(SHAKE256, bits, sizeof noise->bits, bits, 33);
    }
}

#endif
