#include "error.h"

#include <openssl/crypto.h>
#include <stdarg.h>

void error_raise(const struct provider *provider, const char *file, int line, const char *function,
                 enum error_reason reason, const char *format, ...)
{
    const struct host *host = &provider->host;
    va_list arguments;

    host->new_error(host->handle);
    host->set_error_debug(host->handle, file, line, function);
    va_start(arguments, format);
    host->vset_error(host->handle, reason, format, arguments);
    va_end(arguments);
}

static enum error_reason reason_of(fastec_status status)
{
    switch (status) {
    case FASTEC_BAD_SIGNATURE:
        return ERROR_SIGNATURE;
    case FASTEC_RANDOM_FAILED:
        return ERROR_RANDOM;
    case FASTEC_HASH_FAILED:
        return ERROR_LIBCRYPTO;
    case FASTEC_NO_MEMORY:
        return ERROR_MEMORY;
    default:
        return ERROR_KEY;
    }
}

bool check_status(const struct provider *provider, fastec_status status, const char *algorithm,
                  const char *subject)
{
    return status == FASTEC_OK
           || RAISE(provider, reason_of(status), "%s %s: %s", algorithm, subject,
                    fastec_status_text(status));
}

bool check_room(const struct provider *provider, size_t size, size_t needed)
{
    return size >= needed
           || RAISE(provider, ERROR_BUFFER, "%zu bytes given, %zu needed", size, needed);
}

void *allocate(const struct provider *provider, size_t size)
{
    void *memory = OPENSSL_zalloc(size);

    if (memory == NULL)
        RAISE(provider, ERROR_MEMORY, "%zu bytes", size);
    return memory;
}

void *allocate_secret(const struct provider *provider, size_t size)
{
    void *memory = provider->host.secure_malloc(size, OPENSSL_FILE, OPENSSL_LINE);

    if (memory == NULL)
        RAISE(provider, ERROR_MEMORY, "%zu bytes for a private key", size);
    return memory;
}

void free_secret(const struct provider *provider, void *memory, size_t size)
{
    if (memory != NULL)
        provider->host.secure_clear_free(memory, size, OPENSSL_FILE, OPENSSL_LINE);
}
