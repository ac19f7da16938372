/* The command's messages, and the strings that they are built from. */
#ifndef MESSAGES_H
#define MESSAGES_H

#include <openssl/bio.h>
#include <stdbool.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

/* A line of the form "label: text". */
PRINTF_LIKE(2) void report(const char *label, const char *format, ...);

/* Counts a problem and prints it. Each is followed by a cure. */
PRINTF_LIKE(1) void problem(const char *format, ...);

#define warning(...) report("warning", __VA_ARGS__)
#define cure(...) report("  cure", __VA_ARGS__)

unsigned problem_count(void);

/* Prints "fastec: text" on standard error, and returns false. */
PRINTF_LIKE(1) bool complain(const char *format, ...);

/* Returns its argument, or exits with "out of memory" if that is NULL. */
void *check_alloc(void *allocated);

/* Formats into a new string. Free it. */
PRINTF_LIKE(1) char *xasprintf(const char *format, ...);

/* Frees a memory BIO, and returns what it held as a new string. */
char *bio_to_string(BIO *memory);

/* Empties OpenSSL's error queue, and returns the text of the first error, which names the cause.
 * The text lasts until the next call. */
const char *first_error(void);

#endif
