/* A recording field computes nothing. It prints each operation on a line, and gives the number of
 * that line as the result. ../tape.py reads the lines back as polynomials. */
#ifndef RECORDING_TAPE_H
#define RECORDING_TAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TAPE_LINES = 256 };

/* An element with this second word is the line that its first names. Any other is a constant. */
#define TAPE_MARK UINT64_C(0x7a9e7a9e7a9e7a9e)

/* Returns the line's number. */
__attribute__((format(printf, 1, 2))) size_t tape_line(const char *format, ...);

/* Of an element of either kind. */
size_t tape_line_of(const uint64_t *words, size_t count);

void tape_require(bool condition, const char *what);

/* A formula takes its inputs and gives its outputs in the order that its check knows. It is run
 * once for each choice, which stands for its masks, or for whether its output is an input. */
struct formula {
    const char *name;
    void (*run)(unsigned choice);
    unsigned choices;
};

/* Each program defines it, and ends it with a null name. */
extern const struct formula formulas[];

static inline size_t elements_in(size_t size, size_t each)
{
    return size / each;
}

#define TAKE(object) take_elements((fe *)&(object), elements_in(sizeof(object), sizeof(fe)))
#define GIVE(object) give_elements((const fe *)&(object), elements_in(sizeof(object), sizeof(fe)))

#endif
