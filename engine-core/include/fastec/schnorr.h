/* GLS254-SCHNORR, as docs/formats.md defines it. Its keys are those of fastec_gls254() with the
 * same back ends. `digest` is m, the SHA-256 of the message. */
#ifndef FASTEC_SCHNORR_H
#define FASTEC_SCHNORR_H

#include "fastec/exchange.h"
#include "fastec/source.h"
#include "fastec/table.h"

enum { FASTEC_SCHNORR_LEN = 64 };

struct fastec_schnorr {
    /* Constant-time. `public_key` must be that of `private_key`; `noise` is the random input, Z. */
    fastec_status (*sign)(uint8_t signature[FASTEC_SCHNORR_LEN],
                          const uint8_t private_key[FASTEC_PRIVATE_LEN],
                          const uint8_t public_key[32], const uint8_t digest[32],
                          const uint8_t noise[32], const struct fastec_sha256 *hash);

    /* The base is a struct fastec_point. NULL in a build without tables. */
    const struct fastec_table_maker *key_tables;

    /* `public_key` must be the encoding of `point`. `table` is the point's, or NULL. */
    fastec_status (*verify_vartime)(const uint8_t signature[FASTEC_SCHNORR_LEN],
                                    const struct fastec_point *point, const uint8_t public_key[32],
                                    const void *table, const uint8_t digest[32],
                                    const struct fastec_sha256 *hash);
};

const struct fastec_schnorr *fastec_gls254_schnorr(fastec_backends allowed);

#endif
