#include "random.h"

#include <openssl/rand.h>

#include "error.h"
#include "fastec/taint.h"

bool random_bytes(struct provider *provider, uint8_t *out, size_t len)
{
    if (RAND_priv_bytes_ex(provider->libctx, out, len, 0) <= 0)
        return RAISE(provider, ERROR_RANDOM, "%s", fastec_status_text(FASTEC_RANDOM_FAILED));
    fastec_classify(out, len);
    return true;
}

static bool next(void *provider, uint8_t *out, size_t len)
{
    return random_bytes(provider, out, len);
}

struct fastec_source random_source(struct provider *provider)
{
    return (struct fastec_source){next, provider};
}
