/* The subcommands of `fastec`. Each returns the process's exit status. */
#ifndef COMMAND_H
#define COMMAND_H

#include <stdbool.h>

enum { EXIT_PROBLEM = 1, EXIT_USAGE = 2 };

/* The value of verify_cache_mb that --busy-keys stands for. */
#define BUSY_KEYS_MB "8"

/* NULL or false where the command line gave none. */
struct arguments {
    const char *base, *config, *groups, *key, *module;
    bool busy_keys, drop_in, insist, report;
    char **command;
};

int command_config(const struct arguments *arguments);
int command_run(const struct arguments *arguments);
int command_check(const struct arguments *arguments);
int command_speed(const struct arguments *arguments);

#endif
