/* Drives fastec/curve25519.h on one back end.
 *
 * usage: curve25519 BACKEND
 *
 * The caller supplies the results of SHA-512, and fails it by supplying too few. An answer is each
 * input that was hashed, then the status and any result. */
#include <string.h>

#include "driver.h"
#include "fastec/curve25519.h"

static const struct fastec_curve25519 *core;
static struct bytes digests;

static bool replay(void *state, uint8_t out[64], const uint8_t *head, size_t head_len,
                   const uint8_t *message, size_t len)
{
    const struct fastec_source source = source_of(state);
    uint8_t input[512];

    if (head_len + len > sizeof input)
        driver_fail("the message is too long");
    memcpy(input, head, head_len);
    if (len > 0)
        memcpy(input + head_len, message, len);
    give_bytes(input, head_len + len);
    return source.next(source.state, out, 64);
}

static const struct fastec_sha512 hash = {replay, &digests};

static void give_result(fastec_status status, const uint8_t *out, size_t len)
{
    give_word(status);
    if (status == FASTEC_OK)
        give_bytes(out, len);
}

static void derive(void)
{
    const uint8_t *private_key = take_exactly(32), *peer = take_exactly(32);
    uint8_t out[32];

    give_result(core->derive(out, private_key, peer), out, sizeof out);
}

static void exchange_key(void)
{
    uint8_t out[32];

    give_result(core->x25519_public_key(out, take_exactly(32)), out, sizeof out);
}

static void signing_key(void)
{
    const uint8_t *private_key = take_exactly(32);
    uint8_t out[32];

    digests = take_bytes();
    give_result(core->ed25519_public_key(out, private_key, &hash), out, sizeof out);
}

static void sign(void)
{
    const uint8_t *private_key = take_exactly(32), *public_key = take_exactly(32);
    const struct bytes message = take_bytes();
    uint8_t out[64];

    digests = take_bytes();
    give_result(core->sign(out, private_key, public_key, message.data, message.len, &hash), out,
                sizeof out);
}

/* A key that is no point gets no table, and is then judged without one. */
static void verify_as(bool by_table)
{
    const uint8_t *public_key = take_exactly(32);
    const struct bytes message = take_bytes();
    const uint8_t *signature = take_exactly(64);

    digests = take_bytes();

    const void *table = by_table ? driver_table(core->key_tables, public_key, 32) : NULL;

    give_word(core->verify_vartime(signature, public_key, table, message.data, message.len, &hash));
    if (by_table)
        give_word(table != NULL);
}

static void verify(void)
{
    verify_as(false);
}

static void verify_by_table(void)
{
    verify_as(true);
}

int main(int argc, char **argv)
{
    static const struct command commands[] = {
        {"derive", derive},
        {"exchange_key", exchange_key},
        {"signing_key", signing_key},
        {"sign", sign},
        {"verify", verify},
        {"verify_by_table", verify_by_table},
        {NULL, NULL},
    };

    if (argc != 2)
        driver_fail("usage: curve25519 BACKEND");
    core = fastec_curve25519(driver_require(argv[1]));
    return driver_serve(commands);
}
