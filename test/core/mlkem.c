/* Drives fastec/mlkem.h on one back end.
 *
 * usage: mlkem BACKEND
 *
 * Outputs are on the heap, aligned to one byte, where a sanitizer sees any write past them. */
#include <stdlib.h>

#include "driver.h"
#include "fastec/mlkem.h"

enum { SEED_LEN = FASTEC_MLKEM_SEED_LEN, CIPHERTEXT_LEN = FASTEC_MLKEM_CIPHERTEXT_LEN };

static const struct fastec_mlkem *core;

static void *output(size_t len)
{
    uint8_t *block = malloc(len + 1);

    if (block == NULL)
        driver_fail("out of memory");
    return block + 1;
}

static void give(void *bytes, size_t len)
{
    give_bytes(bytes, len);
    free((uint8_t *)bytes - 1);
}

static const struct fastec_mlkem_public *take_public(void)
{
    return (const void *)take_exactly(sizeof(struct fastec_mlkem_public));
}

static void is_reduced(void)
{
    give_word(core->is_reduced(take_exactly(FASTEC_MLKEM_VECTOR_LEN)));
}

/* Gives the public key, s and the public key's hash. */
static void generate(void)
{
    struct fastec_mlkem_public *public_key = output(sizeof *public_key);
    struct fastec_mlkem_private *private_key = output(sizeof *private_key);
    uint8_t sigma[SEED_LEN], *hash = output(SEED_LEN);

    core->expand_seed(public_key->rho, sigma, take_exactly(SEED_LEN));
    core->generate(public_key, private_key, sigma);
    core->hash_public(hash, public_key);
    give(public_key, sizeof *public_key);
    give(private_key, sizeof private_key->s);
    give(hash, SEED_LEN);
}

static void encapsulate(void)
{
    const struct fastec_mlkem_public *key = take_public();
    uint8_t *ciphertext = output(CIPHERTEXT_LEN), *secret = output(SEED_LEN);

    core->encapsulate(ciphertext, secret, key, take_exactly(SEED_LEN));
    give(ciphertext, CIPHERTEXT_LEN);
    give(secret, SEED_LEN);
}

static void decapsulate(void)
{
    const struct fastec_mlkem_public *public_key = take_public();
    const void *private_key = take_exactly(sizeof(struct fastec_mlkem_private));
    uint8_t *secret = output(SEED_LEN);

    core->decapsulate(secret, take_exactly(CIPHERTEXT_LEN), public_key, private_key);
    give(secret, SEED_LEN);
}

int main(int argc, char **argv)
{
    static const struct command commands[] = {
        {"is_reduced", is_reduced},   {"generate", generate}, {"encapsulate", encapsulate},
        {"decapsulate", decapsulate}, {NULL, NULL},
    };

    if (argc != 2)
        driver_fail("usage: mlkem BACKEND");
    core = fastec_mlkem768(driver_require(argv[1]));
    return driver_serve(commands);
}
