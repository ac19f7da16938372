/* How an operation of the core ended. On any status but FASTEC_OK its outputs hold no result. */
#ifndef FASTEC_STATUS_H
#define FASTEC_STATUS_H

typedef enum {
    FASTEC_OK,
    FASTEC_UNKNOWN_BACKEND,
    FASTEC_UNSUPPORTED_BACKEND,
    FASTEC_WRONG_LENGTH,
    FASTEC_NOT_CANONICAL,
    FASTEC_NOT_ON_CURVE,
    FASTEC_WRONG_SUBGROUP,
    FASTEC_BAD_PRIVATE_KEY,
    FASTEC_BAD_DOMAIN,
    FASTEC_BAD_SIGNATURE,
    FASTEC_RANDOM_FAILED,
    FASTEC_HASH_FAILED,
    FASTEC_NO_MEMORY, /* for callers, since the core allocates nothing */
    FASTEC_FAULT,     /* a result that no valid input gives */
} fastec_status;

/* A short phrase that names the cause, for an error message. */
const char *fastec_status_text(fastec_status status);

#endif
