#include "tape.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static size_t lines;

void tape_require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "not so: %s\n", what);
        exit(1);
    }
}

size_t tape_line(const char *format, ...)
{
    va_list arguments;

    tape_require(lines < TAPE_LINES, "the tape has room");
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    return lines++;
}

size_t tape_line_of(const uint64_t *words, size_t count)
{
    if (words[1] == TAPE_MARK)
        return words[0];
    printf("constant");
    for (size_t i = 0; i < count; i++)
        printf(" %" PRIu64, words[i]);
    return tape_line(" ");
}

int main(void)
{
    for (const struct formula *formula = formulas; formula->name != NULL; formula++) {
        for (unsigned choice = 0; choice < formula->choices; choice++) {
            printf("formula %s %u\n", formula->name, choice);
            lines = 0;
            formula->run(choice);
        }
    }
    return 0;
}
