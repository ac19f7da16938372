/* Names and lists of names. OpenSSL ignores the case of ASCII letters, whatever the locale. */
#ifndef PROVIDER_SUPPORT_TEXT_H
#define PROVIDER_SUPPORT_TEXT_H

#include <openssl/core.h>
#include <stdbool.h>
#include <stddef.h>

/* A string that need not be NUL-terminated. */
struct text {
    const char *start;
    size_t len;
};

struct text text_of(const char *string);

/* The value of a string parameter. For one of another type, `start` is NULL. */
struct text text_of_param(const OSSL_PARAM *param);

/* Whether the text is this name, in any letter case. A NULL name matches nothing. */
bool text_is(struct text text, const char *name);
bool text_equal(const char *string, const char *name);

/* Whether it is one of these names, which have colons between them. */
bool text_listed(struct text text, const char *names);

/* Without any of these characters at either end. */
struct text text_trim(struct text text, const char *unwanted);

/* Writes text.len characters. */
void text_lower(char *out, struct text text);

/* Takes the first item of a list, without the blanks around it. After the last item, *list is NULL.
 */
struct text text_next_item(const char **list, char separator);

#endif
