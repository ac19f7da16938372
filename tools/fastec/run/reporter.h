/* `fastec run --report`: a process that relays the command's standard error, takes the trace lines
 * out, and prints their tally when the command ends. It is neither the command's parent nor its
 * child, so signals and the exit status need no forwarding. */
#ifndef REPORTER_H
#define REPORTER_H

#include <stdbool.h>

/* Both descriptors close on exec. */
struct reporter {
    int real_stderr;
    int cancel; /* the reporter waits for a byte from this pipe, or for its end */
};

/* Starts the reporter, and redirects standard error to it. Complains and returns false if not. */
bool reporter_start(struct reporter *reporter);

/* After a failed exec: restores standard error, and ends the reporter with no tally. */
void reporter_cancel(const struct reporter *reporter);

#endif
