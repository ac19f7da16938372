/* Reading a config file through libcrypto, and writing values in its syntax. */
#ifndef SOURCE_H
#define SOURCE_H

#include <openssl/conf.h>
#include <stdbool.h>

struct source {
    char *text;
    size_t len;
    CONF *conf;
    char *error;   /* why there is no `conf` */
    char *skipped; /* why an included file was passed over, as OpenSSL does in silence; or NULL */
};

/* These return whether there is a `conf`. Free the source either way. */
bool source_read(struct source *source, const char *path);
bool source_parse(struct source *source, const char *text, size_t len);

void source_free(struct source *source);

/* Whether a setting comes from an included file: the text has includes, and lacks the value. */
bool source_inherits(const struct source *source, const CONF_VALUE *setting);

/* How many lines of the text set `name`. */
int source_count_lines(const struct source *source, const char *name);

/* Each line that is searched costs a parse, so only this many at either end of the file are. */
enum { LINES_SEARCHED = 16 };

/* A later line silently replaces an earlier one. This finds the last line that sets `name` and
 * hides something: without it and the later ones of that name, `reveals` holds of the config.
 * Returns the line's number, or 0. Included files are not searched. */
int source_line_hiding(const struct source *source, const char *name,
                       bool (*reveals)(const CONF *conf));

/* The path of the config that OpenSSL reads when OPENSSL_CONF is not set. Free it. */
char *system_config(void);

/* A value as a config must spell it, in quotes if it needs them. Free it. */
char *quoted(const char *value);

void write_setting(BIO *out, const char *name, const char *value);

#endif
