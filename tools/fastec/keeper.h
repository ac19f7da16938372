/* The process between `fastec run` and its command. The config must last while any descendant of
 * the command may read it, but `fastec run` must end when the command does. So a keeper is the
 * command's parent, adopts its orphans, and removes the config after the last of them. */
#ifndef KEEPER_H
#define KEEPER_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

/* As env(1) and the shell use them. */
enum { EXIT_NOT_STARTED = 125, EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127, EXIT_KILLED = 128 };

struct job {
    char **command;
    const char *config; /* its text */
    mode_t mode;        /* of its file */
    bool report;
    sigset_t mask; /* the caller's, for the command */
    struct sigaction on_child;
};

/* Runs with all signals blocked. It sends two ints over `front`: the command's process id, and then
 * its wait status. If the other end closes between the two, it kills the command. */
_Noreturn void keep(const struct job *job, int front);

/* So that the caller's pipes end when the command closes them. */
void close_all_but(const int kept[], size_t count);

#endif
