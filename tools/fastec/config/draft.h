/* The settings to be added to a base config. */
#ifndef DRAFT_H
#define DRAFT_H

#include <openssl/bio.h>
#include <openssl/conf.h>

/* Where a setting goes. Of two settings with the same name, the later one wins. */
enum place { BEFORE_BASE = 1, AFTER_BASE = 2, ANYWHERE = BEFORE_BASE | AFTER_BASE };

struct draft {
    const CONF *base;
    struct line *lines;
    STACK_OF(OPENSSL_STRING) * strings;
};

void draft_start(struct draft *draft, const CONF *base);
void draft_free(struct draft *draft);

/* Takes ownership of the string, and returns it. */
const char *draft_keep(struct draft *draft, char *string);

/* A name for a new section: this one, with a number added if the base uses it. */
const char *draft_section(struct draft *draft, const char *name);

/* Adds a setting unless the draft has it in that place, and returns the value. The strings must
 * last as long as the draft. The comment, if any, has its own # signs and newlines. */
const char *draft_set(struct draft *draft, enum place place, const char *section, const char *name,
                      const char *value, const char *comment);

/* Sets a name again after the base, to the value that it has by then. That moves it to the end of
 * its section. The name must be set before the base, and be a valid name for a variable. */
void draft_move_last(struct draft *draft, const char *section, const char *name,
                     const char *comment);

/* Writes the settings of that place, section by section. */
void draft_write(BIO *out, const struct draft *draft, enum place place);

#endif
