/* The subcommands of `fastec`. Each returns the process's exit status. */
#ifndef COMMAND_H
#define COMMAND_H

#include <stdbool.h>

enum { EXIT_PROBLEM = 1, EXIT_USAGE = 2 };

/* NULL or false where the command line gave none. */
struct arguments {
    const char *base, *config, *key, *module;
    bool drop_in, report;
    char **command;
};

int command_config(const struct arguments *arguments);
int command_run(const struct arguments *arguments);
int command_check(const struct arguments *arguments);
int command_speed(const struct arguments *arguments);

#endif
