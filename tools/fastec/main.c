/* The `fastec` command: reads the command line and runs a subcommand. */
#include <getopt.h>
#include <openssl/crypto.h>
#include <openssl/ssl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "command.h"

static const char usage[] =
    "usage: fastec config [--drop-in] [--groups LIST] [OPTIONS]\n"
    "       fastec run [--report] [OPTIONS] -- COMMAND ...\n"
    "       fastec check [--key FILE] [CONFIG]\n"
    "       fastec speed [CONFIG]\n"
    "       fastec --help | --version\n"
    "\n"
    "config  Print an OpenSSL config for OPENSSL_CONF that includes the system's and turns fastec\n"
    "        on. --drop-in leaves out fastec's own key types. No TLS setting changes, unless\n"
    "        --groups names TLS groups to put ahead of the base's.\n"
    "run     Run COMMAND under the drop-in config. With --report, end with a tally of what\n"
    "        ran natively and what was forwarded.\n"
    "check   Load CONFIG as a program would, say what it does, and name the cure for what is\n"
    "        wrong. Without CONFIG, check OPENSSL_CONF, or else the system's config. With\n"
    "        --key, also say who signs with that private key, and if it gains nothing.\n"
    "speed   Time fastec beside stock OpenSSL, with CONFIG or else with the default options.\n"
    "\n"
    "OPTIONS of config and run:\n"
    "  --base FILE|none  Extend this config in place of the system's.\n"
    "  --module FILE     Load this fastec.so.\n"
    "  --busy-keys       Build tables for public keys that verify often. Timing then shows\n"
    "                    others which keys are in use.\n"
    "  --insist          Prefer fastec even in a program with its own query about providers, such\n"
    "                    as stunnel. Not for programs that use a TPM or a token.\n";

static const struct option options[] = {
    {"base", required_argument, NULL, 'b'}, {"busy-keys", no_argument, NULL, 'B'},
    {"drop-in", no_argument, NULL, 'd'},    {"groups", required_argument, NULL, 'g'},
    {"help", no_argument, NULL, 'h'},       {"insist", no_argument, NULL, 'i'},
    {"key", required_argument, NULL, 'k'},  {"module", required_argument, NULL, 'm'},
    {"report", no_argument, NULL, 'r'},     {0},
};

static const struct subcommand {
    const char *name, *options; /* the letters in options[] of those that it takes */
    enum { NO_OPERAND, A_CONFIG, A_COMMAND } operand;
    int (*run)(const struct arguments *arguments);
} subcommands[] = {
    {"config", "bBdgim", NO_OPERAND, command_config},
    {"run", "bBimr", A_COMMAND, command_run},
    {"check", "k", A_CONFIG, command_check},
    {"speed", "", A_CONFIG, command_speed},
};

static int usage_error(const char *problem, const char *argument)
{
    (void)fprintf(stderr, "fastec: %s%s\nTry 'fastec --help'.\n", problem, argument);
    return EXIT_USAGE;
}

static int help(void)
{
    return fputs(usage, stdout) < 0;
}

static void set_option(struct arguments *arguments, int letter, const char *value)
{
    arguments->busy_keys |= letter == 'B';
    arguments->insist |= letter == 'i';
    arguments->drop_in |= letter == 'd';
    arguments->report |= letter == 'r';
    if (letter == 'b')
        arguments->base = value;
    else if (letter == 'g')
        arguments->groups = value;
    else if (letter == 'k')
        arguments->key = value;
    else if (letter == 'm')
        arguments->module = value;
}

/* argv[0] is the subcommand's name. */
static int run(const struct subcommand *subcommand, int argc, char **argv)
{
    struct arguments arguments = {0};

    while (optind < argc) {
        const char *word = argv[optind];
        const int letter = getopt_long(argc, argv, "+:h", options, NULL);

        if (letter == 'h')
            return help();
        if (letter == ':')
            return usage_error("a value must follow ", word);
        if (letter == 'g' && arguments.groups != NULL)
            return usage_error("give one list of groups, not a second ", word);
        if (letter != -1 && strchr(subcommand->options, letter) != NULL)
            set_option(&arguments, letter, optarg);
        else if (letter == -1 && (subcommand->operand == A_COMMAND || optind == argc))
            break;
        else if (letter == -1 && subcommand->operand == A_CONFIG && arguments.config == NULL)
            arguments.config = argv[optind++];
        else
            return usage_error("unexpected argument ", word);
    }
    arguments.command = argv + optind;
    if (subcommand->operand == A_COMMAND && optind == argc)
        return usage_error("a command must follow ", subcommand->name);
    /* Each subcommand decides for itself which config, if any, is loaded. */
    OPENSSL_init_ssl(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    return subcommand->run(&arguments);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2)
        return usage_error("a subcommand is needed", "");
    for (size_t i = 0; i < sizeof subcommands / sizeof *subcommands; i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return run(&subcommands[i], argc - 1, argv + 1);
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return help();
    if (strcmp(argv[1], "--version") == 0)
        return printf("fastec %s, on %s\n", FASTEC_VERSION, OpenSSL_version(OPENSSL_VERSION)) < 0;
    return usage_error("unknown subcommand ", argv[1]);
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
