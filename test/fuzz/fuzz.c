#include "fuzz.h"

#include <openssl/err.h>
#include <stdlib.h>
#include <string.h>

struct side ours, stock;
static struct side portable;

const struct side *fuzz_judge(const struct kind *kind)
{
    return kind_is_raw(kind) ? &portable : &stock;
}

struct input input_take(struct input *input, size_t len)
{
    struct input start = {input->data, len < input->len ? len : input->len};

    input->data += start.len;
    input->len -= start.len;
    return start;
}

uint8_t input_byte(struct input *input)
{
    struct input byte = input_take(input, 1);

    return byte.len != 0 ? *byte.data : 0;
}

const struct kind *input_kind(struct input *input)
{
    return &kinds[input_byte(input) % KIND_COUNT];
}

void input_value(struct bytes *out, struct input input, const void *valid, size_t valid_len)
{
    enum { REPLACE, FLIP, SET, INSERT, DELETE, TRUNCATE, FILL, EDITS };

    if (input_byte(&input) & 1) {
        input = input_take(&input, sizeof out->data);
        memcpy(out->data, input.data, out->len = input.len);
        return;
    }
    memcpy(out->data, valid, out->len = valid_len);
    while (input.len != 0 && out->len != 0 && out->len < sizeof out->data) {
        const uint8_t edit = input_byte(&input), value = input_byte(&input);
        const size_t at = (input_byte(&input) + 256U * (edit / 32)) % out->len;
        const size_t run = value < out->len - at ? value : out->len - at;
        uint8_t *place = out->data + at;

        switch (edit % 32 % EDITS) {
        case REPLACE: {
            struct input text = input_take(&input, run);

            memcpy(place, text.data, text.len);
            break;
        }
        case FLIP:
            *place ^= value;
            break;
        case INSERT:
            memmove(place + 1, place, out->len++ - at);
            *place = value;
            break;
        case DELETE:
            memmove(place, place + 1, --out->len - at);
            break;
        case TRUNCATE:
            out->len = at;
            break;
        case FILL:
            memset(place, input_byte(&input), run);
            break;
        default:
            *place = value;
        }
    }
}

uint8_t *fuzz_copy(const struct bytes *bytes)
{
    uint8_t *copy = malloc(bytes->len);

    REQUIRE(copy != NULL);
    return memcpy(copy, bytes->data, bytes->len);
}

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    ours.libctx = host_open(ALL_NATIVE);
    portable.libctx = host_open("backend = portable");
    stock.libctx = host_open_stock();
    for (size_t i = 0; i < KIND_COUNT; i++) {
        struct side *judge = kind_is_raw(&kinds[i]) ? &portable : &stock;

        ours.keys[i] = key_of(ours.libctx, &kinds[i], 1);
        judge->keys[i] = key_of(judge->libctx, &kinds[i], 1);
        REQUIRE(!host_is_ours(stock.keys[i]));
        REQUIRE(host_is_ours(ours.keys[i]) || kinds[i].family == FAMILY_DSA);
    }
    fuzz_prepare();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_one((struct input){data, size});
    ERR_clear_error();
    return 0;
}
