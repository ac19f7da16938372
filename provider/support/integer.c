#include "integer.h"

#include <string.h>

#include "fastec/taint.h"

/* Where a native integer of `size` bytes keeps its byte of weight 256^i. */
static size_t place(size_t i, size_t size)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i : size - 1 - i;
}

bool integer_from_param(uint8_t *out, size_t len, const OSSL_PARAM *param)
{
    const uint8_t *in = param->data;
    uint8_t excess = 0;

    if (param->data_type != OSSL_PARAM_UNSIGNED_INTEGER || in == NULL)
        return false;
    memset(out, 0, len);
    for (size_t i = 0; i < param->data_size; i++) {
        if (i < len)
            out[len - 1 - i] = in[place(i, param->data_size)];
        else
            excess |= in[place(i, param->data_size)];
    }
    /* Every valid key fits, so this tells nothing about one. */
    return !fastec_reveal(excess);
}

size_t integer_bits_vartime(const OSSL_PARAM *param)
{
    const uint8_t *in = param->data;

    if (param->data_type != OSSL_PARAM_UNSIGNED_INTEGER || in == NULL)
        return 0;
    for (size_t bits = 8 * param->data_size; bits > 0; bits--)
        if (in[place((bits - 1) / 8, param->data_size)] >> (bits - 1) % 8 & 1)
            return bits;
    return 0;
}

void integer_to_native(uint8_t *out, const uint8_t *in, size_t len)
{
    for (size_t i = 0; i < len; i++)
        out[place(i, len)] = in[len - 1 - i];
}
