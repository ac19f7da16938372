/* The `fastec` command: reads the command line and runs a subcommand. */
#include <openssl/crypto.h>
#include <openssl/ssl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "command.h"

static const char usage[] =
    "usage: fastec config [--module FILE]\n"
    "       fastec check [--key FILE] [CONFIG]\n"
    "       fastec speed [CONFIG]\n"
    "       fastec --help | --version\n"
    "\n"
    "config  Print an OpenSSL config that turns fastec on, for use as OPENSSL_CONF.\n"
    "check   Load CONFIG as a program would, say what it does, and name the cure for what is\n"
    "        wrong. Without CONFIG, check OPENSSL_CONF, or else the system's config. With\n"
    "        --key, also say who signs with that private key.\n"
    "speed   Time fastec beside stock OpenSSL, with CONFIG or else with the default options.\n";

static const struct subcommand {
    const char *name, *option;
    bool takes_config;
    int (*run)(const struct arguments *arguments);
} subcommands[] = {
    {"config", "--module", false, command_config},
    {"check", "--key", true, command_check},
    {"speed", "", true, command_speed},
};

static int misused(const char *problem, const char *argument)
{
    (void)fprintf(stderr, "fastec: %s%s\nTry 'fastec --help'.\n", problem, argument);
    return EXIT_USAGE;
}

static int run(const struct subcommand *subcommand, char **rest)
{
    struct arguments arguments = {0};

    for (; *rest != NULL; rest++) {
        if (**rest != '-' && subcommand->takes_config && arguments.config == NULL) {
            arguments.config = *rest;
            continue;
        }
        if (**rest != '-' || strcmp(*rest, subcommand->option) != 0)
            return misused("unexpected argument ", *rest);
        if (rest[1] == NULL)
            return misused("a file must follow ", *rest);
        *(subcommand->takes_config ? &arguments.key : &arguments.module) = *++rest;
    }
    /* Each subcommand decides for itself which config, if any, is loaded. */
    OPENSSL_init_ssl(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    return subcommand->run(&arguments);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2)
        return misused("a subcommand is needed", "");
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return fputs(usage, stdout) < 0;
    if (strcmp(argv[1], "--version") == 0)
        return printf("fastec %s, on %s\n", FASTEC_VERSION, OpenSSL_version(OPENSSL_VERSION)) < 0;
    for (size_t i = 0; i < sizeof subcommands / sizeof *subcommands; i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return run(&subcommands[i], argv + 2);
    return misused("unknown subcommand ", argv[1]);
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);

    /* A config cut short by a full disk must not look like a success. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("fastec: cannot write the output");
        return EXIT_PROBLEM;
    }
    return status;
}
