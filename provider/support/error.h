/* Errors on the host's queue. Every function here returns false or NULL on failure, so that a
 * caller can write `return RAISE(...)`. */
#ifndef PROVIDER_SUPPORT_ERROR_H
#define PROVIDER_SUPPORT_ERROR_H

#include <openssl/ecerr.h>
#include <openssl/err.h>
#include <openssl/evperr.h>
#include <openssl/proverr.h>

#include "fastec/status.h"
#include "provider.h"

#define REASON(library, reason) ((int)ERR_PACK(ERR_LIB_##library, 0, reason))

/* The reasons are libcrypto's. If we had any of our own, it would unload their texts when the last
 * of our objects is freed, and crash if a program does that in an exit handler that runs after
 * libcrypto's. */
enum error_reason {
    ERROR_OPTION = REASON(PROV, PROV_R_INVALID_CONFIG_DATA),
    ERROR_KEY = REASON(PROV, PROV_R_INVALID_KEY),
    ERROR_KEY_FILE = REASON(PROV, PROV_R_BAD_ENCODING),
    ERROR_PARAMETER = REASON(PROV, ERR_R_PASSED_INVALID_ARGUMENT),
    ERROR_BUFFER = REASON(PROV, PROV_R_OUTPUT_BUFFER_TOO_SMALL),
    ERROR_SIGNATURE = REASON(EC, EC_R_BAD_SIGNATURE),
    ERROR_RANDOM = REASON(PROV, PROV_R_GENERATE_ERROR),
    ERROR_MEMORY = REASON(PROV, ERR_R_MALLOC_FAILURE),
    ERROR_UNAVAILABLE = REASON(PROV, PROV_R_NOT_SUPPORTED),
    ERROR_NO_SUCH_OPERATION = REASON(EVP, EVP_R_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE),
    ERROR_LIBCRYPTO = REASON(PROV, ERR_R_OPERATION_FAIL),
};

__attribute__((format(printf, 6, 7), cold)) void
error_raise(const struct provider *provider, const char *file, int line, const char *function,
            enum error_reason reason, const char *format, ...);

static inline bool error_raised(void)
{
    return false;
}

/* RAISE(provider, reason, format, ...). The text names the cause, and never holds a secret. */
#define RAISE(provider, ...)                                                                       \
    (error_raise(provider, "fastec/" __FILE__, __LINE__, __func__, __VA_ARGS__), error_raised())

/* The errors that are raised between these two calls are discarded. */
static inline void errors_hold(const struct provider *provider)
{
    provider->host.set_error_mark(provider->host.handle);
}

static inline void errors_drop(const struct provider *provider)
{
    provider->host.pop_error_to_mark(provider->host.handle);
}

/* Whether the core succeeded. If not, raises "<algorithm> <subject>: <cause>". */
bool check_status(const struct provider *provider, fastec_status status, const char *algorithm,
                  const char *subject);

/* Whether `needed` bytes fit an output of `size`. */
bool check_room(const struct provider *provider, size_t size, size_t needed);

/* Zeroed memory, for OPENSSL_free(). */
void *allocate(const struct provider *provider, size_t size);

/* Memory from the host's secure heap if it has one. Freeing wipes it, and takes NULL too. */
void *allocate_secret(const struct provider *provider, size_t size);
void free_secret(const struct provider *provider, void *memory, size_t size);

#endif
