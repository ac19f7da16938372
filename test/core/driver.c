#include "driver.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "fastec/point.h"
#include "instances/ranking.h"

static char *cursor;

_Noreturn void driver_fail(const char *problem)
{
    fprintf(stderr, "driver: %s\n", problem);
    exit(2);
}

const char *take_name(void)
{
    char *token = strsep(&cursor, " \n");

    if (token == NULL || *token == '\0')
        driver_fail("missing argument");
    return token;
}

static unsigned nibble(char digit)
{
    static const char digits[] = "0123456789abcdef";
    const char *found = digit != '\0' ? strchr(digits, digit) : NULL;

    if (found == NULL)
        driver_fail("not hex");
    return (unsigned)(found - digits);
}

struct bytes take_bytes(void)
{
    const char *hex = take_name();
    uint8_t *data = (uint8_t *)hex;
    size_t len = 0;

    if (strcmp(hex, "-") != 0)
        for (; *hex != '\0'; hex += 2)
            data[len++] = (uint8_t)(nibble(hex[0]) << 4 | nibble(hex[1]));
    return (struct bytes){data, len};
}

const uint8_t *take_exactly(size_t len)
{
    struct bytes bytes = take_bytes();

    if (bytes.len != len)
        driver_fail("argument of the wrong length");
    return bytes.data;
}

void take_words(uint64_t *out, size_t count)
{
    struct bytes bytes = take_bytes();

    if (bytes.len > 8 * count)
        driver_fail("integer too large");
    words_from_be(out, count, bytes.data, bytes.len);
}

uint64_t take_word(void)
{
    uint64_t word;

    take_words(&word, 1);
    return word;
}

void give_bytes(const uint8_t *data, size_t len)
{
    for (size_t i = 0; i < len; i++)
        printf("%02x", data[i]);
    fputs(len == 0 ? "- " : " ", stdout);
}

void give_words(const uint64_t *words, size_t count)
{
    while (count-- > 0)
        printf("%016" PRIx64, words[count]);
    putchar(' ');
}

void give_word(uint64_t word)
{
    give_words(&word, 1);
}

static bool next_bytes(void *state, uint8_t *out, size_t len)
{
    struct bytes *left = state;

    if (len > left->len)
        return false;
    memcpy(out, left->data, len);
    left->data += len;
    left->len -= len;
    return true;
}

struct fastec_source source_of(struct bytes *bytes)
{
    return (struct fastec_source){next_bytes, bytes};
}

/* Each block has its exact size, so that a sanitizer sees any overrun. */
void *driver_allocate(size_t size)
{
    char *block = malloc(FASTEC_ALIGNMENT + size);

    if (block == NULL)
        driver_fail("out of memory");
    return block + FASTEC_ALIGNMENT;
}

void driver_free(void *block)
{
    if (block != NULL)
        free((char *)block - FASTEC_ALIGNMENT);
}

const void *driver_table(const struct fastec_table_maker *maker, const void *base, size_t len)
{
    static const struct fastec_table_maker *last_maker;
    static uint8_t last_base[sizeof(struct fastec_point)];
    static fastec_status status;
    static void *table;

    if (table == NULL || maker != last_maker || memcmp(base, last_base, len) != 0) {
        void *scratch = driver_allocate(maker->scratch_size);

        driver_free(table);
        table = driver_allocate(maker->size_vartime(base));
        status = maker->build_vartime(table, base, scratch);
        driver_free(scratch);
        last_maker = maker;
        memcpy(last_base, base, len);
    }
    return status == FASTEC_OK ? table : NULL;
}

fastec_backends driver_require(const char *backend)
{
    const fastec_backends alone = fastec_backend_alone(backend);

    if (alone == 0)
        exit(DRIVER_UNSUPPORTED);
    return alone;
}

int driver_serve(const struct command *commands)
{
    char *line = NULL;
    size_t size = 0;

    while (getline(&line, &size, stdin) > 0) {
        const struct command *command = commands;

        cursor = line;
        for (const char *name = take_name(); strcmp(command->name, name) != 0;)
            if ((++command)->name == NULL)
                driver_fail("unknown command");
        command->run();
        putchar('\n');
    }
    free(line);
    return 0;
}
