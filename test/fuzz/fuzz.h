/* What the fuzz targets share. Each gives its input to two libraries, which must agree. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "operations.h"

/* A library context, with the same key of every kind. */
struct side {
    OSSL_LIB_CTX *libctx;
    EVP_PKEY *keys[KIND_COUNT];
};

extern struct side ours, stock;

/* The default provider, or for a kind that it lacks the portable back end. */
const struct side *fuzz_judge(const struct kind *kind);

static inline EVP_PKEY *side_key(const struct side *side, const struct kind *kind)
{
    return side->keys[kind - kinds];
}

/* Reading past its end gives zeros. */
struct input {
    const uint8_t *data;
    size_t len;
};

uint8_t input_byte(struct input *input);
struct input input_take(struct input *input, size_t len);
const struct kind *input_kind(struct input *input);

/* The rest of the input, either as it is or as changes to a valid value: so no corpus is needed. */
void input_value(struct bytes *out, struct input input, const void *valid, size_t valid_len);

/* A copy on the heap, where reading past its end is seen, for free(). */
uint8_t *fuzz_copy(const struct bytes *bytes);

/* Each target defines these. */
void fuzz_prepare(void);
void fuzz_one(struct input input);

#endif
