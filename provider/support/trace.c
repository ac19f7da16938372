#include "trace.h"

#include <errno.h>
#include <stdio.h>

#include "error.h"

/* More slots than distinct lines, even with every group that OpenSSL has. */
enum { RECORD_SLOTS = 1024, LINE_SIZE = 160 };

/* A set of the lines' hashes, by open addressing. Zero marks a free slot. */
struct trace_record {
    _Atomic uint64_t slots[RECORD_SLOTS];
};

bool trace_start(struct provider *provider)
{
    if (provider->options.trace != TRACE_ONCE)
        return true;
    provider->traced = allocate(provider, sizeof *provider->traced);
    return provider->traced != NULL;
}

/* FNV-1a, with the terminator. */
static uint64_t hash(uint64_t state, const char *word)
{
    do
        state = (state ^ (uint8_t)*word) * 0x100000001b3;
    while (*word++ != '\0');
    return state;
}

/* True for exactly one of the threads that bring the same tag. */
static bool is_first(struct trace_record *record, uint64_t tag)
{
    for (size_t i = 0; i < RECORD_SLOTS; i++) {
        _Atomic uint64_t *slot = &record->slots[((tag >> 32) + i) % RECORD_SLOTS];
        uint64_t found = atomic_load(slot);

        if (found == 0 && atomic_compare_exchange_strong(slot, &found, tag))
            return true;
        if (found == tag)
            return false;
    }
    return true;
}

/* The line is formatted here because fprintf() to an unbuffered stream takes 10 KB of stack. */
void trace_line(const struct provider *provider, const char *operation, const char *algorithm,
                const char *group, enum route route)
{
    static const char *const words[] = {
        [NATIVE] = "native", [BY_TABLE] = "table native", [FORWARDED] = "forwarded"};
    const char *who = words[route];
    const uint64_t tag =
        hash(hash(hash(hash(0xcbf29ce484222325, operation), algorithm), group), who);
    const int callers_errno = errno;
    char line[LINE_SIZE];

    if (provider->traced != NULL && !is_first(provider->traced, tag | 1))
        return;
    (void)snprintf(line, sizeof line, "fastec: %s %s%s%s %s\n", operation, algorithm,
                   *group ? " " : "", group, who);
    (void)fputs(line, stderr);
    errno = callers_errno;
}
