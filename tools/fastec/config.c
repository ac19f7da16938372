/* `fastec config` */
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "hello.h"
#include "module.h"
#include "report.h"

#define HYBRID "GLS254MLKEM768"

static const char opening[] =
    "# Turns fastec on for a program that is started with OPENSSL_CONF naming this file.\n"
    "# It takes the place of the system's config for that program. Test it with `fastec check`.\n"
    "openssl_conf = openssl_init\n"
    "\n"
    "[openssl_init]\n"
    "providers = providers\n"
    "alg_section = algorithms\n"
    "ssl_conf = ssl\n"
    "\n"
    "# Activating any provider turns off the implicit default one, so both are named.\n"
    "[providers]\n"
    "default = default_provider\n"
    "fastec = fastec_provider\n"
    "\n"
    "[default_provider]\n"
    "activate = 1\n"
    "\n"
    "[fastec_provider]\n";

static const char middle[] = "activate = 1\n"
                             "\n"
                             "# The question mark makes this a preference, not a demand.\n"
                             "[algorithms]\n"
                             "default_properties = ?provider=fastec\n"
                             "\n"
                             "[ssl]\n"
                             "system_default = tls_defaults\n"
                             "\n"
                             "[tls_defaults]\n";

static const char retry_warning[] =
    "# A client sends a key for the first group only, so reaching a server without fastec takes "
    "one\n"
    "# more round trip. Move GLS254 down the list for a program that is mostly a client.\n";

static void write_groups(BIO *out, const struct offer *stock, bool post_quantum, bool mark_shares)
{
    for (size_t i = 0; i < stock->count; i++)
        if ((strstr(stock->groups[i].name, "MLKEM") != NULL) == post_quantum)
            BIO_printf(out, ":%s%s", mark_shares && stock->groups[i].has_share ? "*" : "",
                       stock->groups[i].name);
}

/* Our groups, each ahead of those of its kind that this OpenSSL offers by default. With the hybrid
 * comes a richer syntax: a slash ranks the post-quantum groups above the rest, and a star asks for
 * a key share. */
static void write_config(BIO *out, const char *module, const struct offer *stock, bool hybrid)
{
    BIO_puts(out, opening);
    write_setting(out, "module", module);
    BIO_puts(out, middle);
    BIO_printf(out, "# For OpenSSL %s. One name that it does not know would discard the line.\n%s",
               OpenSSL_version(OPENSSL_VERSION_STRING), hybrid ? "" : retry_warning);
    BIO_puts(out, "Groups = ");
    if (hybrid) {
        BIO_puts(out, "*" HYBRID);
        write_groups(out, stock, true, true);
        BIO_puts(out, "/");
    }
    BIO_puts(out, "GLS254");
    write_groups(out, stock, false, hybrid);
    BIO_puts(out, "\n");
}

/* Prints nothing unless the module loads, and so never a config that would be silently skipped. */
static bool print_config(const char *module)
{
    BIO *out = BIO_new_fp(stdout, BIO_NOCLOSE);
    struct trial trial;
    struct offer stock;
    bool ok = trial_start(&trial, module, NULL) && out != NULL && offered_groups(&stock);

    if (ok) {
        EVP_KEYMGMT *hybrid = EVP_KEYMGMT_fetch(trial.libctx, HYBRID, NULL);

        write_config(out, module, &stock, hybrid != NULL);
        EVP_KEYMGMT_free(hybrid);
    } else {
        (void)fprintf(stderr, "fastec: cannot load %s: %s\n", module, first_error());
    }
    trial_end(&trial);
    BIO_free(out);
    return ok;
}

int command_config(const struct arguments *arguments)
{
    char *module = arguments->module != NULL ? realpath(arguments->module, NULL) : module_find();
    bool ok = module != NULL && print_config(module);

    if (module == NULL)
        (void)fprintf(stderr, "fastec: cannot find %s; name the module with --module\n",
                      arguments->module != NULL ? arguments->module : "fastec.so");
    free(module);
    return ok ? EXIT_SUCCESS : EXIT_PROBLEM;
}
