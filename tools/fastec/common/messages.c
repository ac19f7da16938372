#include "messages.h"

#include <openssl/err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned problems;

__attribute__((format(printf, 3, 0))) static void print(FILE *out, const char *label,
                                                        const char *format, va_list arguments)
{
    (void)fprintf(out, "%s: ", label);
    (void)vfprintf(out, format, arguments);
    (void)fputc('\n', out);
}

void report(const char *label, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print(stdout, label, format, arguments);
    va_end(arguments);
}

void problem(const char *format, ...)
{
    va_list arguments;

    problems++;
    va_start(arguments, format);
    print(stdout, "PROBLEM", format, arguments);
    va_end(arguments);
}

unsigned problem_count(void)
{
    return problems;
}

bool complain(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print(stderr, "fastec", format, arguments);
    va_end(arguments);
    return false;
}

void *check_alloc(void *allocated)
{
    if (allocated == NULL) {
        complain("out of memory");
        exit(EXIT_FAILURE);
    }
    return allocated;
}

char *xasprintf(const char *format, ...)
{
    va_list arguments;
    char *text;

    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        text = NULL;
    va_end(arguments);
    return check_alloc(text);
}

char *bio_to_string(BIO *memory)
{
    char *data;
    const int len = (int)BIO_get_mem_data(memory, &data);
    char *text = xasprintf("%.*s", len, len > 0 ? data : "");

    BIO_free(memory);
    return text;
}

const char *first_error(void)
{
    static char text[1024];
    const char *detail = "";
    const unsigned long error = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL);
    const char *reason =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);

    if (reason != NULL && *detail != '\0')
        (void)snprintf(text, sizeof text, "%s: %s", reason, detail);
    else
        (void)snprintf(text, sizeof text, "%s",
                       *detail  ? detail
                       : reason ? reason
                                : "no cause given");
    ERR_clear_error();
    return text;
}
