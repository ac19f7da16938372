/* What the drivers that work in one DSA domain share. It comes as three arguments, P Q G in hex. */
#ifndef TEST_DSA_DOMAIN_H
#define TEST_DSA_DOMAIN_H

#include <stdlib.h>

#include "driver.h"
#include "modp/subgroup.h"

/* Overwrites the text with its bytes, and returns their number. */
static size_t decode_argument(char *hex)
{
    const size_t len = strlen(hex) / 2;

    for (size_t i = 0; i < len; i++)
        hex[i] = (char)strtoul((const char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return len;
}

static struct fastec_dsa_domain domain_from_arguments(int argc, char **argv)
{
    if (argc != 4 || strlen(argv[1]) != strlen(argv[3]))
        driver_fail("expected P Q G, with G as long as P");
    decode_argument(argv[3]);
    return (struct fastec_dsa_domain){(uint8_t *)argv[1], (uint8_t *)argv[2], (uint8_t *)argv[3],
                                      decode_argument(argv[1]), decode_argument(argv[2])};
}

static void give_residue(const uint64_t *residue, const struct modp *m)
{
    uint64_t integer[NATURAL_WORDS_MAX];

    modp_export(integer, residue, m);
    give_words(integer, m->limbs);
}

#endif
