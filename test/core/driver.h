/* The frame of a test program that answers questions, so that the expected answers can come from
 * Python integers while the code under test runs natively, under a sanitizer or in an emulator.
 *
 * Each line of standard input is a command and its arguments, in hex ("-" for no bytes). The
 * program answers each with one line of the same form. */
#ifndef TEST_DRIVER_H
#define TEST_DRIVER_H

#include <stddef.h>
#include <stdint.h>

#include "fastec/backend.h"
#include "fastec/source.h"
#include "fastec/table.h"

/* The exit status of a program whose back end this CPU lacks. */
enum { DRIVER_UNSUPPORTED = 77 };

struct bytes {
    const uint8_t *data;
    size_t len;
};

struct command {
    const char *name;
    void (*run)(void);
};

/* The next argument of the current command. The program fails if it is missing or malformed. */
const char *take_name(void);
struct bytes take_bytes(void);
const uint8_t *take_exactly(size_t len);
void take_words(uint64_t *out, size_t count); /* a big-endian integer that fits */
uint64_t take_word(void);

void give_bytes(const uint8_t *data, size_t len);
void give_words(const uint64_t *words, size_t count); /* as a big-endian integer */
void give_word(uint64_t word);

/* A source that yields the given bytes and then fails. */
struct fastec_source source_of(struct bytes *bytes);

/* Memory with FASTEC_ALIGNMENT and no more. The program fails if there is none. */
void *driver_allocate(size_t size);
void driver_free(void *block);

/* The table of a base of `len` bytes, until the next call. NULL if the base is not valid. */
const void *driver_table(const struct fastec_table_maker *maker, const void *base, size_t len);

_Noreturn void driver_fail(const char *problem);

/* The set of this one back end. Exits with DRIVER_UNSUPPORTED if the CPU lacks it. */
fastec_backends driver_require(const char *backend);

/* Serves commands until the input ends. The list ends with a NULL name. */
int driver_serve(const struct command *commands);

#endif
