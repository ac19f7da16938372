#include "der.h"

#include <string.h>

enum { INTEGER = 0x02, SEQUENCE = 0x30, SHORT_LEN_MAX = 0x7F, ONE_LEN_BYTE = 0x81, SIGN = 0x80 };

static size_t header_len(size_t body_len)
{
    return body_len > SHORT_LEN_MAX ? 3 : 2;
}

size_t dss_der_max(size_t bits)
{
    size_t body_len = 2 * (2 + bits / 8 + 1);

    return header_len(body_len) + body_len;
}

/* A number without leading zero bytes. Zero itself keeps one. */
struct digits {
    const uint8_t *bytes;
    size_t len, pad;
};

static struct digits trim(const uint8_t *bytes, size_t len)
{
    for (; len > 1 && *bytes == 0; len--)
        bytes++;
    return (struct digits){bytes, len, *bytes >= SIGN};
}

static uint8_t *put_integer(uint8_t *out, struct digits number)
{
    *out++ = INTEGER;
    *out++ = (uint8_t)(number.pad + number.len);
    if (number.pad)
        *out++ = 0;
    memcpy(out, number.bytes, number.len);
    return out + number.len;
}

size_t dss_der_encode(uint8_t *der, const uint8_t *pair, size_t len)
{
    struct digits r = trim(pair, len), s = trim(pair + len, len);
    size_t body_len = 4 + r.pad + r.len + s.pad + s.len;
    uint8_t *out = der;

    *out++ = SEQUENCE;
    if (body_len > SHORT_LEN_MAX)
        *out++ = ONE_LEN_BYTE;
    *out++ = (uint8_t)body_len;
    return (size_t)(put_integer(put_integer(out, r), s) - der);
}

/* Returns the bytes read, or 0. */
static size_t get_integer(uint8_t *out, size_t len, const uint8_t *in, size_t available)
{
    if (available < 3 || in[0] != INTEGER || in[1] == 0 || in[1] > available - 2)
        return 0;

    struct digits number = trim(in + 2, in[1]);

    if (number.len > len || number.pad + number.len != in[1])
        return 0;
    memset(out, 0, len - number.len);
    memcpy(out + len - number.len, number.bytes, number.len);
    return 2 + (size_t)in[1];
}

bool dss_der_decode(uint8_t *pair, size_t len, const uint8_t *der, size_t der_len)
{
    if (der_len < 3 || der[0] != SEQUENCE)
        return false;

    size_t header = der[1] == ONE_LEN_BYTE ? 3 : 2, body_len = der[header - 1];

    if (header != header_len(body_len) || header + body_len != der_len)
        return false;

    size_t r_len = get_integer(pair, len, der + header, body_len);
    size_t s_len = get_integer(pair + len, len, der + header + r_len, body_len - r_len);

    return r_len != 0 && s_len != 0 && r_len + s_len == body_len;
}
