#include "text.h"

#include <string.h>

static int lower(int c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool blank(char c)
{
    return c == ' ' || c == '\t';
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

bool text_is(struct text text, const char *name)
{
    if (text.start == NULL || name == NULL)
        return false;
    for (size_t i = 0; i < text.len; i++)
        if (lower(text.start[i]) != lower(name[i]))
            return false;
    return name[text.len] == '\0';
}

bool text_equal(const char *string, const char *name)
{
    return text_is(text_of(string), name);
}

struct text text_next_item(const char **list)
{
    const char *start = *list, *end = start + strcspn(start, ",");

    *list = *end == ',' ? end + 1 : NULL;
    while (start < end && blank(*start))
        start++;
    while (start < end && blank(end[-1]))
        end--;
    return (struct text){start, (size_t)(end - start)};
}
