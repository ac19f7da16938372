#include "probe.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/core_dispatch.h>
#include <openssl/evp.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "messages.h"
#include "module.h"

#define SET_TEXT(field, text) (void)snprintf(field, sizeof(field), "%s", text)

static bool has_name(const char *names, const char *name)
{
    for (size_t len; *names != '\0'; names += len + (names[len] == ':')) {
        len = strcspn(names, ":");
        if (len == strlen(name) && strncasecmp(names, name, len) == 0)
            return true;
    }
    return false;
}

/* The properties of a provider's algorithm, or NULL. A fetch would depend on the preferences. */
static const char *algorithm_properties(const OSSL_PROVIDER *provider, int operation,
                                        const char *name)
{
    int no_store;
    const OSSL_ALGORITHM *list = OSSL_PROVIDER_query_operation(provider, operation, &no_store);

    for (; list != NULL && list->algorithm_names != NULL; list++)
        if (has_name(list->algorithm_names, name))
            return list->property_definition != NULL ? list->property_definition : "";
    return NULL;
}

static void find_preference(struct findings *found, const OSSL_PROVIDER *fastec)
{
    static const char *const types[] = {"EC", "DSA", "X25519", "ED25519"};

    found->preferred = algorithm_properties(fastec, OSSL_OP_SIGNATURE, "ECDSA") == NULL
                       || strcmp(found->ecdsa, "fastec") == 0;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (algorithm_properties(fastec, OSSL_OP_KEYMGMT, types[i]) == NULL)
            continue;

        EVP_KEYMGMT *keys = EVP_KEYMGMT_fetch(NULL, types[i], NULL);

        found->offers_standard = true;
        found->preferred &= keys != NULL && is_fastec(EVP_KEYMGMT_get0_provider(keys));
        EVP_KEYMGMT_free(keys);
    }
}

static int classify(OSSL_PROVIDER *provider, void *arg)
{
    struct findings *found = arg;
    const char *name = OSSL_PROVIDER_get0_name(provider);
    const char *digest = algorithm_properties(provider, OSSL_OP_DIGEST, "SHA256");

    if (strcmp(name, "default") == 0) {
        found->has_default = true;
    } else if (is_fastec(provider)) {
        SET_TEXT(found->fastec, name);
        find_preference(found, provider);
    } else if (digest != NULL && strstr(digest, "fips=yes") != NULL) {
        SET_TEXT(found->fips, name);
    } else if (algorithm_properties(provider, OSSL_OP_KEYMGMT, "EC")
               || algorithm_properties(provider, OSSL_OP_SIGNATURE, "ECDSA")) {
        SET_TEXT(found->third_party, name);
    }
    return 1;
}

/* Goes by the entries' names, since a provider that fails to load for us may load for a server. */
static void guess_provider(char name[PROVIDER_NAME_MAX], struct view view, const char *word)
{
    const CONF_VALUE *entry = entry_containing(view, word, false);

    if (*name == '\0' && entry != NULL)
        (void)snprintf(name, PROVIDER_NAME_MAX, "%s", entry_name(view.conf, entry));
}

static void find_providers(struct findings *found)
{
    EVP_KEYMGMT *keys = EVP_KEYMGMT_fetch(NULL, "EC", NULL);
    EVP_SIGNATURE *ecdsa = EVP_SIGNATURE_fetch(NULL, "ECDSA", NULL);

    if (keys != NULL)
        SET_TEXT(found->ec_keys, provider_name(EVP_KEYMGMT_get0_provider(keys)));
    if (ecdsa != NULL)
        SET_TEXT(found->ecdsa, provider_name(EVP_SIGNATURE_get0_provider(ecdsa)));
    EVP_KEYMGMT_free(keys);
    EVP_SIGNATURE_free(ecdsa);
    found->fips_enforced = EVP_default_properties_is_fips_enabled(NULL);
    OSSL_PROVIDER_do_all(NULL, classify, found);
}

/* Each list that libssl accepts replaces the one before. ECDHParameters is a list of one. */
static void find_groups(struct findings *found, struct view view)
{
    const STACK_OF(CONF_VALUE) *section = section_named(view.conf, tls_section(view));

    list_group_names(&found->known);
    offered_groups(&found->offered);
    CONF_modules_finish();

    SSL_CTX *context = SSL_CTX_new(TLS_method());

    for (int i = 0; context != NULL && i < sk_CONF_VALUE_num(section); i++) {
        const CONF_VALUE *setting = sk_CONF_VALUE_value(section, i);

        if ((is_group_list(setting) || strcasestr(setting->name, "ECDHParameters") != NULL)
            && SSL_CTX_set1_groups_list(context, setting->value))
            found->groups = setting;
    }
    SSL_CTX_free(context);
}

/* Runs in the child. Providers' output is discarded, or it would mix with the command's. */
static void load_and_inspect(struct findings *found, struct view view, enum probe_depth depth)
{
    const int nowhere = open("/dev/null", O_WRONLY);

    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }

    const bool loaded = CONF_modules_load(view.conf, view.program, 0) > 0;

    if (!loaded)
        SET_TEXT(found->error, first_error());
    find_providers(found);
    if (depth == PROBE_TLS)
        find_groups(found, view);
    found->loaded = loaded;
}

bool probe(struct findings *found, struct view view, enum probe_depth depth)
{
    struct findings *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    check_alloc(shared != MAP_FAILED ? shared : NULL);
    SET_TEXT(shared->error, "a process that loaded it crashed");

    const pid_t child = fork();

    if (child == 0) {
        load_and_inspect(shared, view, depth);
        _exit(0);
    }
    if (child < 0)
        SET_TEXT(shared->error, strerror(errno));
    else
        waitpid(child, NULL, 0);
    *found = *shared;
    munmap(shared, sizeof *shared);
    if (entry_named(view, "fips") != NULL)
        guess_provider(found->fips, view, "fips");
    guess_provider(found->third_party, view, "tpm");
    guess_provider(found->third_party, view, "pkcs11");
    return found->loaded;
}
