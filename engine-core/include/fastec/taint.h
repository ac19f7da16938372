/* Annotations for the constant-time test, which runs under Valgrind with secrets marked as
 * uninitialised memory. They compile to nothing unless FASTEC_TAINT is defined. */
#ifndef FASTEC_TAINT_H
#define FASTEC_TAINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef FASTEC_TAINT
#include <valgrind/memcheck.h>
#endif

/* From here on, a branch or an address that depends on these bytes is an error. */
static inline void fastec_classify(const void *bytes, size_t len)
{
#ifdef FASTEC_TAINT
    (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, len);
#endif
    (void)bytes;
    (void)len;
}

/* These bytes come from a secret but are public. Each call has its reason on the line above. */
static inline void fastec_declassify(const void *bytes, size_t len)
{
#ifdef FASTEC_TAINT
    (void)VALGRIND_MAKE_MEM_DEFINED(bytes, len);
#endif
    (void)bytes;
    (void)len;
}

/* Whether the word is non-zero, declassified so that the caller may branch on it. */
static inline bool fastec_reveal(uint64_t word)
{
    fastec_declassify(&word, sizeof word);
    return word != 0;
}

#endif
