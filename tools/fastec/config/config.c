/* `fastec config` */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "common/messages.h"
#include "common/properties.h"
#include "extend.h"

/* OPENSSL_CONF is the default base, since its policy is the one in force. It is ignored if it names
 * an earlier output of ours, or a file that the shell's `>` has just emptied. */
static const char *config_in_environment(void)
{
    const char *path = getenv("OPENSSL_CONF");
    struct stat status;
    struct config_file file;

    if (path == NULL || stat(path, &status) != 0 || status.st_size == 0)
        return NULL;
    if (config_file_read(&file, path)
        && fastec_entry((struct view){file.conf, ANY_PROGRAM}, "") != NULL) {
        complain("note: OPENSSL_CONF names %s, which loads fastec already, so the base is the "
                 "system's config. --base names another",
                 path);
        path = NULL;
    }
    config_file_free(&file);
    return path;
}

/* libcrypto does not list the files that a config includes, so inotify tells us whether parsing it
 * opens our standard output. */
static bool reads_the_output(const char *path)
{
    char event[sizeof(struct inotify_event) + NAME_MAX + 1];
    struct stat output, input;
    struct config_file file;

    if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISREG(output.st_mode) || stat(path, &input) != 0
        || !S_ISREG(input.st_mode))
        return false;

    const int watch = inotify_init1(IN_NONBLOCK);

    inotify_add_watch(watch, "/proc/self/fd/1", IN_OPEN);
    config_file_read(&file, path);
    config_file_free(&file);

    const bool opened = read(watch, event, sizeof event) > 0;

    close(watch);
    return opened;
}

static char *extend_base(const char *path, bool may_be_missing, const struct arguments *arguments)
{
    const struct extend_options options = {
        .module = arguments->module,
        .own_keys = arguments->drop_in ? OWN_KEYS_OFF : OWN_KEYS_ON,
        .groups = arguments->groups,
        .busy_keys = arguments->busy_keys,
        .insist = arguments->insist,
    };
    struct base base;
    char *text = NULL;

    if (base_open(&base, path, may_be_missing))
        text = extend(&base, &options);
    if (text != NULL && base.why_copied != NULL)
        complain("note: %s is copied, not included, because %s", path, base.why_copied);
    if (text != NULL && !options.insist && has_insist_clause(base_view(&base, ANY_PROGRAM)))
        complain("note: the base's " INSIST_CLAUSE " is left out. --insist keeps it");
    base_free(&base);
    return text;
}

int command_config(const struct arguments *arguments)
{
    char *system = system_config(), *text = NULL;
    const char *named = arguments->base != NULL ? arguments->base : config_in_environment();
    const char *path = named != NULL ? named : system;

    if (strcmp(path, "none") != 0 && reads_the_output(path))
        complain("the output is going to %s, or to a file that it includes, so it would include "
                 "itself. Write it to a file of its own. If `>` has emptied a config, restore that",
                 path);
    else
        text = extend_base(path, named == NULL, arguments);

    const bool ok = text != NULL && fputs(text, stdout) >= 0;

    free(text);
    free(system);
    return ok ? EXIT_SUCCESS : EXIT_PROBLEM;
}
