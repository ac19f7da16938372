#include "config_file.h"

#include <errno.h>
#include <openssl/err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/time.h>

#include "messages.h"

enum { TEXT_MAX = 1 << 24, OPEN_FILES_MAX = 256, PARSE_SECONDS_MAX = 1 };

static const char include_loop[] = "it includes itself, or a file that does";
static volatile sig_atomic_t timed_out;

static void limit_open_files(rlim_t count)
{
    struct rlimit limit;

    getrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur > count)
        limit.rlim_cur = count;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static void stop_including(int signal)
{
    (void)signal;
    timed_out = true;
    limit_open_files(0);
}

/* libcrypto follows a loop of includes until it can open no more files, so we allow it few. A loop
 * that branches would still take exponential time, so after a second of CPU time we allow none. */
static bool load(CONF *conf, BIO *in)
{
    const struct itimerval deadline = {.it_value.tv_sec = PARSE_SECONDS_MAX};
    struct itimerval old_timer;
    struct sigaction old_action;
    struct rlimit old_limit;

    timed_out = false;
    getrlimit(RLIMIT_NOFILE, &old_limit);
    limit_open_files(OPEN_FILES_MAX);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = stop_including}, &old_action);
    setitimer(ITIMER_PROF, &deadline, &old_timer);

    const bool ok = NCONF_load_bio(conf, in, NULL) > 0;

    setitimer(ITIMER_PROF, &old_timer, NULL);
    sigaction(SIGPROF, &old_action, NULL);
    setrlimit(RLIMIT_NOFILE, &old_limit);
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
            source->error = formatted("%s", include_loop);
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
    /* Later errors may have pushed the telling one off the queue. */
    if (timed_out && source->skipped != NULL && source->error == NULL)
        source->error = formatted("%s", include_loop);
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

int source_count_lines(const struct source *source, const char *name)
{
    int count = sets(source->text, name);

    for (const char *end = source->text; (end = strchr(end, '\n')) != NULL; end++)
        count += sets(end + 1, name);
    return count;
}

int source_line_hiding(const struct source *source, const char *name,
                       bool (*reveals)(const CONF *conf))
{
    char *text = needed(strdup(source->text));
    const size_t len = strlen(text);
    int number = 1, found = 0, later = 0, earlier = source_count_lines(source, name);

    for (size_t at = 0; at < len; at++)
        number += text[at] == '\n';
    for (size_t at = len + 1; found == 0 && at-- > 0;) {
        if (at > 0 && text[at - 1] != '\n')
            continue;
        if (sets(text + at, name)) {
            struct source variant = {0};

            text[at] = '#';
            earlier--;
            if ((later < LINES_SEARCHED || earlier < LINES_SEARCHED)
                && source_parse(&variant, text, len) && reveals(variant.conf))
                found = number;
            later++;
            source_free(&variant);
        }
        number--;
    }
    free(text);
    return found;
}

/* A line break can be escaped only outside quotes. */
char *quoted(const char *value)
{
    const char *quote = strpbrk(value, " \t\r\n#$\\\"'`") != NULL ? "\"" : "";
    BIO *out = needed(BIO_new(BIO_s_mem()));

    BIO_puts(out, quote);
    for (; *value != '\0'; value++) {
        if (*value == '\n' || *value == '\r')
            BIO_printf(out, "\"\\%c\"", *value == '\n' ? 'n' : 'r');
        else
            BIO_printf(out, "%s%c", strchr("\\\"", *value) != NULL ? "\\" : "", *value);
    }
    BIO_puts(out, quote);
    return bio_to_string(out);
}

void write_setting(BIO *out, const char *name, const char *value)
{
    char *text = quoted(value);

    BIO_printf(out, "%s = %s\n", name, text);
    free(text);
}

char *system_config(void)
{
    return formatted("%s/openssl.cnf", OPENSSL_info(OPENSSL_INFO_CONFIG_DIR));
}
