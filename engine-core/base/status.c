#include "fastec/status.h"

const char *fastec_status_text(fastec_status status)
{
    switch (status) {
    case FASTEC_OK:
        return "success";
    case FASTEC_UNKNOWN_BACKEND:
        return "unknown back end";
    case FASTEC_UNSUPPORTED_BACKEND:
        return "this CPU lacks the back end";
    case FASTEC_WRONG_LENGTH:
        return "wrong length";
    case FASTEC_NOT_CANONICAL:
        return "point encoding is not canonical";
    case FASTEC_NOT_ON_CURVE:
        return "point is not on the curve";
    case FASTEC_WRONG_SUBGROUP:
        return "point is in the wrong subgroup";
    case FASTEC_BAD_PRIVATE_KEY:
        return "private key is zero or out of range";
    case FASTEC_BAD_DOMAIN:
        return "unsuitable domain parameters";
    case FASTEC_BAD_SIGNATURE:
        return "bad signature";
    case FASTEC_RANDOM_FAILED:
        return "random generator failed";
    case FASTEC_HASH_FAILED:
        return "hash function failed";
    case FASTEC_NO_MEMORY:
        return "out of memory";
    case FASTEC_FAULT:
        return "the arithmetic gave an impossible result, from a fault in the machine or its "
               "memory";
    }
    return "unknown status";
}
