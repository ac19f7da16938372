/* The subcommands of `fastec`. Each returns the process's exit status. */
#ifndef COMMAND_H
#define COMMAND_H

enum { EXIT_PROBLEM = 1, EXIT_USAGE = 2 };

/* NULL where the command line gave none. */
struct arguments {
    const char *config, *key, *module;
};

int command_config(const struct arguments *arguments);
int command_check(const struct arguments *arguments);
int command_speed(const struct arguments *arguments);

#endif
