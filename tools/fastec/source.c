#include "source.h"

#include <errno.h>
#include <openssl/err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>

#include "report.h"

enum { TEXT_MAX = 1 << 24, OPEN_FILES_MAX = 256 };

/* libcrypto follows a loop of includes until it can open no more files, so we allow it few. */
static bool load(CONF *conf, BIO *in)
{
    struct rlimit usual, low;

    getrlimit(RLIMIT_NOFILE, &usual);
    low = usual;
    if (low.rlim_cur > OPEN_FILES_MAX)
        low.rlim_cur = OPEN_FILES_MAX;
    setrlimit(RLIMIT_NOFILE, &low);

    const bool ok = NCONF_load_bio(conf, in, NULL) > 0;

    setrlimit(RLIMIT_NOFILE, &usual);
    return ok;
}

/* The queue holds an error for each include that failed, and last the one that ended the parse. */
static void read_errors(struct source *source, bool parsed)
{
    const char *detail;
    unsigned long error;

    while ((error = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL)) != 0) {
        const int reason = ERR_GET_REASON(error);

        if (source->error != NULL)
            continue;
        if (ERR_SYSTEM_ERROR(error) && reason == EMFILE)
            source->error = formatted("it includes itself, or a file that does");
        else if (ERR_SYSTEM_ERROR(error) && source->skipped == NULL)
            source->skipped = formatted("%s: %s", strerror(reason), detail);
        else if (!parsed && ERR_peek_error() == 0)
            source->error = formatted("%s: %s", ERR_reason_error_string(error), detail);
    }
}

bool source_parse(struct source *source, const char *text, size_t len)
{
    *source = (struct source){.text = needed(calloc(len + 1, 1)), .len = len};
    memcpy(source->text, text, len);

    BIO *in = needed(BIO_new_mem_buf(source->text, (int)len));
    CONF *conf = needed(NCONF_new(NULL));

    ERR_clear_error();

    const bool parsed = load(conf, in);

    if (!parsed && strlen(source->text) < len)
        source->error = formatted("it is not plain text; if it is UTF-16, save it as UTF-8");
    read_errors(source, parsed);
    if (!parsed && source->error == NULL)
        source->error = formatted("no cause given");
    if (source->error == NULL)
        source->conf = conf;
    else
        NCONF_free(conf);
    BIO_free(in);
    return source->conf != NULL;
}

bool source_read(struct source *source, const char *path)
{
    char *text = needed(malloc(TEXT_MAX));
    FILE *file = fopen(path, "rb");
    const size_t len = file != NULL ? fread(text, 1, TEXT_MAX, file) : 0;

    if (file == NULL || ferror(file) || len == TEXT_MAX)
        *source =
            (struct source){.error = needed(strdup(strerror(len == TEXT_MAX ? EFBIG : errno)))};
    else
        source_parse(source, text, len);
    if (file != NULL)
        (void)fclose(file);
    free(text);
    return source->conf != NULL;
}

void source_free(struct source *source)
{
    NCONF_free(source->conf);
    free(source->text);
    free(source->error);
    free(source->skipped);
    *source = (struct source){0};
}

bool source_inherits(const struct source *source, const CONF_VALUE *setting)
{
    return strstr(source->text, ".include") != NULL && strstr(source->text, setting->value) == NULL;
}

/* The name may follow a section's name and two colons, or a prefix and a dot. */
static bool sets(const char *line, const char *name)
{
    line += strspn(line, " \t");

    const size_t end = strcspn(line, " \t=#\n"), len = strlen(name);

    return end >= len && strncasecmp(line + end - len, name, len) == 0
           && (end == len || strchr(".:", line[end - len - 1]) != NULL);
}

int source_line_hiding(const struct source *source, const char *name,
                       bool (*reveals)(const CONF *conf))
{
    char *text = needed(strdup(source->text));
    const size_t len = strlen(text);
    int number = 1, found = 0;

    for (size_t at = 0; at < len; at++)
        number += text[at] == '\n';
    for (size_t at = len + 1; found == 0 && at-- > 0;) {
        if (at > 0 && text[at - 1] != '\n')
            continue;
        if (sets(text + at, name)) {
            struct source variant;

            text[at] = '#';
            if (source_parse(&variant, text, len) && reveals(variant.conf))
                found = number;
            source_free(&variant);
        }
        number--;
    }
    free(text);
    return found;
}
