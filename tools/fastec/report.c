#include "report.h"

#include <openssl/err.h>
#include <stdarg.h>
#include <stdio.h>

static unsigned problems;

__attribute__((format(printf, 2, 0))) static void print(const char *label, const char *format,
                                                        va_list arguments)
{
    printf("%s: ", label);
    vprintf(format, arguments);
    putchar('\n');
}

void report(const char *label, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print(label, format, arguments);
    va_end(arguments);
}

void problem(const char *format, ...)
{
    va_list arguments;

    problems++;
    va_start(arguments, format);
    print("PROBLEM", format, arguments);
    va_end(arguments);
}

unsigned problem_count(void)
{
    return problems;
}

const char *first_error(void)
{
    static char text[1024];
    const char *detail = "";
    const unsigned long error = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL);
    const char *reason = ERR_reason_error_string(error);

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
