/* The parts of `fastec check` that run once the config is loaded in the default library context. */
#ifndef CHECKS_H
#define CHECKS_H

#include <openssl/conf.h>
#include <stdbool.h>

/* Known answers for fastec's own key types. */
void check_answers(void);

/* Who signs on each standard curve. Unless `expect_fastec` is clear, the default provider doing so
 * is a problem. */
void check_curves(bool expect_fastec);

/* Who signs with the private key in a file. */
void check_key(const char *path);

/* Which groups are offered, and whether every list of groups in the config is accepted. This
 * unloads the config's TLS settings, so it comes last. */
void check_groups(const CONF *conf);

#endif
