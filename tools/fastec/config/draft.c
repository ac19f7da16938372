#include "draft.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "common/config_file.h"
#include "common/messages.h"
#include "common/settings.h"

struct line {
    enum place place;
    const char *section, *name, *value, *comment;
    struct line *next;
};

void draft_start(struct draft *draft, const CONF *base)
{
    *draft = (struct draft){.base = base, .strings = check_alloc(sk_OPENSSL_STRING_new_null())};
}

static void free_string(char *string)
{
    free(string);
}

void draft_free(struct draft *draft)
{
    for (struct line *line = draft->lines, *next; line != NULL; line = next) {
        next = line->next;
        free(line);
    }
    sk_OPENSSL_STRING_pop_free(draft->strings, free_string);
}

const char *draft_keep(struct draft *draft, char *string)
{
    return check_alloc(sk_OPENSSL_STRING_push(draft->strings, string) > 0 ? string : NULL);
}

const char *draft_section(struct draft *draft, const char *name)
{
    const char *candidate = name;

    for (int number = 2; section_named(draft->base, candidate) != NULL; number++)
        candidate = draft_keep(draft, xasprintf("%s_%d", name, number));
    return candidate;
}

const char *draft_set(struct draft *draft, enum place place, const char *section, const char *name,
                      const char *value, const char *comment)
{
    struct line **end = &draft->lines;

    for (; *end != NULL; end = &(*end)->next)
        if ((*end)->place == place && strcmp((*end)->section, section) == 0
            && strcmp((*end)->name, name) == 0)
            return (*end)->value;
    *end = check_alloc(malloc(sizeof **end));
    **end = (struct line){place, section, name, value, comment, NULL};
    return value;
}

void draft_move_last(struct draft *draft, const char *section, const char *name,
                     const char *comment)
{
    draft_set(draft, AFTER_BASE, section, name, NULL, comment);
}

static void write_heading(BIO *out, const char *section)
{
    BIO_puts(out, "\n[");
    for (; *section != '\0'; section++) {
        const bool plain = isalnum((unsigned char)*section) || strchr("_.-", *section) != NULL;

        BIO_printf(out, "%s%c", plain ? "" : "\\", *section);
    }
    BIO_puts(out, "]\n");
}

static const struct line *next_in(const struct line *line, enum place place, const char *section)
{
    while (line != NULL && !((line->place & place) && strcmp(line->section, section) == 0))
        line = line->next;
    return line;
}

static void write_section(BIO *out, const struct line *line, enum place place, const char *section)
{
    for (; (line = next_in(line, place, section)) != NULL; line = line->next) {
        if (line->comment != NULL)
            BIO_puts(out, line->comment);
        if (line->value != NULL)
            write_setting(out, line->name, line->value);
        else
            BIO_printf(out, "%s = ${%s}\n", line->name, line->name);
    }
}

/* A file starts in the default section, which therefore comes first and has no heading. */
void draft_write(BIO *out, const struct draft *draft, enum place place)
{
    write_section(out, draft->lines, place, "default");
    for (const struct line *line = draft->lines; line != NULL; line = line->next) {
        if (strcmp(line->section, "default") != 0
            && next_in(draft->lines, place, line->section) == line) {
            write_heading(out, line->section);
            write_section(out, line, place, line->section);
        }
    }
}
