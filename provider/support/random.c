#include "random.h"

#include <openssl/rand.h>
#include <unistd.h>

#include "error.h"
#include "fastec/taint.h"

static bool from_kernel(uint8_t *out, size_t len)
{
    enum { REQUEST_MAX = 256 };

    for (; len > REQUEST_MAX; out += REQUEST_MAX, len -= REQUEST_MAX)
        if (getentropy(out, REQUEST_MAX) != 0)
            return false;
    return getentropy(out, len) == 0;
}

/* A child context's generator would leave state in each thread, which the application cannot stop:
 * a thread that ended after the context would crash. */
bool random_bytes(struct provider *provider, uint8_t *out, size_t len)
{
    if (provider->owns_libctx ? !from_kernel(out, len)
                              : RAND_priv_bytes_ex(provider->libctx, out, len, 0) <= 0)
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
