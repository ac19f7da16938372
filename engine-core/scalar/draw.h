/* Scalars from bytes, by the rules that DSA and ECDSA share. */
#ifndef SCALAR_DRAW_H
#define SCALAR_DRAW_H

#include "base/bytes.h"
#include "base/callback.h"
#include "base/modular.h"
#include "fastec/status.h"
#include "fastec/taint.h"

/* A uniform source gives this many rejected candidates in a row with probability below 2^-256. */
enum { DRAW_ATTEMPTS = 256 };

INLINE size_t scalar_len(const struct modulus *order)
{
    return (order->bits + 7) / 8;
}

/* The leftmost order->bits bits of a string, or all of a shorter one: bits2int of RFC 6979. */
INLINE void scalar_from_leftmost(uint64_t *r, const uint8_t *in, size_t len,
                                 const struct modulus *order)
{
    const size_t full = scalar_len(order);

    words_from_be(r, order->words, in, len < full ? len : full);
    if (len >= full)
        words_shift_right(r, r, (unsigned)(8 * full - order->bits), order->words);
}

/* The digest as a residue. */
INLINE void scalar_from_digest(uint64_t *r, const uint8_t *digest, size_t len,
                               const struct modulus *order)
{
    scalar_from_leftmost(r, digest, len, order);
    mod_reduce_once(r, r, 0, order);
}

INLINE fastec_status scalar_from_private(uint64_t *r, const uint8_t *private_key,
                                         const struct modulus *order)
{
    words_from_be(r, order->words, private_key, scalar_len(order));
    /* Whether a key is valid is public: the caller reports it. */
    return fastec_reveal(mod_is_unit(r, order)) ? FASTEC_OK : FASTEC_BAD_PRIVATE_KEY;
}

/* Draws from [1, order) by rejection. */
INLINE fastec_status scalar_draw(uint64_t *r, const struct fastec_source *source,
                                 const struct modulus *order)
{
    uint8_t bytes[8 * MODULUS_WORDS_MAX];

    for (int i = 0; i < DRAW_ATTEMPTS && fastec_call_back_source(source, bytes, scalar_len(order));
         i++) {
        scalar_from_leftmost(r, bytes, scalar_len(order), order);
        /* A rejected candidate is discarded, and says nothing of the one that is kept. */
        if (fastec_reveal(mod_is_unit(r, order)))
            return FASTEC_OK;
    }
    return FASTEC_RANDOM_FAILED;
}

#endif
