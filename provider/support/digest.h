/* Hash functions from libcrypto. The common ones are fetched once, on first use. */
#ifndef PROVIDER_SUPPORT_DIGEST_H
#define PROVIDER_SUPPORT_DIGEST_H

#include <openssl/types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "text.h"

struct provider;

enum digest_id { DIGEST_SHA256, DIGEST_SHA384, DIGEST_SHA512, DIGEST_COUNT };

/* DIGEST_COUNT if the name is not that of a common digest. */
enum digest_id digest_identify(struct text name);

/* The provider keeps the reference. */
const EVP_MD *digest_common(struct provider *provider, enum digest_id id);

/* Any digest, for EVP_MD_free(). The query may be NULL, and may name fastec, which has no digests:
 * that clause is meant for the signature. */
EVP_MD *digest_fetch(struct provider *provider, const char *name, const char *query);

/* Starts a hash in *hash, which is created if NULL. `md` may be the NULL of a failed fetch. */
bool digest_start(struct provider *provider, EVP_MD_CTX **hash, const EVP_MD *md);

/* *out becomes a copy of `hash`, or NULL if that is NULL. */
bool digest_copy(struct provider *provider, EVP_MD_CTX **out, const EVP_MD_CTX *hash);

void digest_release(struct provider *provider);

#endif
