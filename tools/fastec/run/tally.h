/* `fastec run --report`: takes the trace lines out of a stream, and counts them. */
#ifndef TALLY_H
#define TALLY_H

#include <stdbool.h>
#include <stddef.h>

enum { TRACE_LINE_MAX = 160, TALLY_KINDS = 256 };

struct tally {
    char pending[TRACE_LINE_MAX]; /* the latest bytes, while they could be a trace line */
    size_t pending_len, kinds;
    unsigned long long native, forwarded;
    struct tally_row {
        char what[TRACE_LINE_MAX];
        unsigned long long native, forwarded;
    } rows[TALLY_KINDS];
};

/* Copies everything but trace lines to `out`, which has room for len + TRACE_LINE_MAX bytes.
 * Returns the number of bytes copied. */
size_t tally_filter(struct tally *tally, char *out, const char *in, size_t len);

/* Moves the pending bytes to `out`, and returns their number. */
size_t tally_flush(struct tally *tally, char *out);

/* `unfinished` says that processes of the command are still running. Free the text. */
char *tally_summary(struct tally *tally, bool unfinished);

#endif
