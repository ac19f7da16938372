/* `fastec run --report`: takes the trace lines out of a stream, and counts them. */
#ifndef TALLY_H
#define TALLY_H

#include <stdbool.h>
#include <stddef.h>

enum { TRACE_LINE_MAX = 160, TALLY_KINDS = 256 };

struct tally {
    char held[TRACE_LINE_MAX]; /* the stream's end, while it may yet become a trace line */
    size_t held_len, kinds;
    unsigned long long native, forwarded;
    struct tally_row {
        char what[TRACE_LINE_MAX];
        unsigned long long native, forwarded;
    } rows[TALLY_KINDS];
};

/* Writes what is no trace line to `out`, which has room for len + TRACE_LINE_MAX bytes, and returns
 * its length. */
size_t tally_filter(struct tally *tally, char *out, const char *in, size_t len);

/* Gives up the bytes that are held, in the same way. */
size_t tally_release(struct tally *tally, char *out);

/* `unfinished` says that processes of the command are still running. Free the text. */
char *tally_summary(struct tally *tally, bool unfinished);

#endif
