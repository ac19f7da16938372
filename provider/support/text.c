#include "text.h"

#include <string.h>

static int lower(int c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

struct text text_of(const char *string)
{
    return (struct text){string, strlen(string)};
}

struct text text_of_param(const OSSL_PARAM *param)
{
    if (param->data_type == OSSL_PARAM_UTF8_STRING && param->data != NULL)
        return (struct text){param->data, strnlen(param->data, param->data_size)};
    if (param->data_type == OSSL_PARAM_UTF8_PTR && param->data != NULL
        && *(const char **)param->data != NULL)
        return text_of(*(const char **)param->data);
    return (struct text){NULL, 0};
}

static bool same(struct text a, struct text b)
{
    if (a.start == NULL || a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (lower(a.start[i]) != lower(b.start[i]))
            return false;
    return true;
}

bool text_is(struct text text, const char *name)
{
    return name != NULL && same(text, text_of(name));
}

bool text_equal(const char *string, const char *name)
{
    return text_is(text_of(string), name);
}

struct text text_trim(struct text text, const char *unwanted)
{
    for (; text.len > 0 && strchr(unwanted, *text.start) != NULL; text.len--)
        text.start++;
    while (text.len > 0 && strchr(unwanted, text.start[text.len - 1]) != NULL)
        text.len--;
    return text;
}

void text_lower(char *out, struct text text)
{
    for (size_t i = 0; i < text.len; i++)
        out[i] = (char)lower(text.start[i]);
}

struct text text_next_item(const char **list, char separator)
{
    const struct text item = {*list, strcspn(*list, (char[]){separator, '\0'})};

    *list = item.start[item.len] == separator ? item.start + item.len + 1 : NULL;
    return text_trim(item, " \t");
}

bool text_listed(struct text text, const char *names)
{
    while (names != NULL)
        if (same(text, text_next_item(&names, ':')))
            return true;
    return false;
}
