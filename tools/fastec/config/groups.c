/* No one line suits every version of OpenSSL, so it is written for the one that is running. */
#include "groups.h"

#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

#include "common/messages.h"
#include "common/module.h"

enum { KEY_SHARES_MAX = 4 }; /* libssl's limit */

static const char separators[] = ",:; \t\r\n";

static const char *advice_for(const char *name)
{
    if (strpbrk(name, "*?/") != NULL || *name == '-')
        return "Give plain names, without marks or ranks";
    if (names_own_group(name))
        return "fastec's groups are GLS254, EAC331, EAC358 and GLS254MLKEM768, and --drop-in "
               "leaves them out";
    if (is_post_quantum(name) && !openssl_is_at_least(3, 5))
        return "Before OpenSSL 3.5 the only standard post-quantum group is fastec's X25519MLKEM768";
    return "Examples are X25519, P-256 and GLS254";
}

/* Only a provider's own spelling of a name is kept, so nothing that was typed reaches the
 * config. */
static bool add_wanted(struct group_list *wanted, const char *name, const struct group_names *known)
{
    const struct group_name *group = find_group(known, name);

    if (group == NULL)
        return complain("--groups: there is no TLS group %s here. %s", name, advice_for(name));
    if (group_position(wanted, group->id) >= 0)
        return true;
    if (wanted->count == GROUPS_MAX)
        return complain("--groups: more than %d groups", GROUPS_MAX);
    memcpy(wanted->groups[wanted->count].name, group->name, GROUP_NAME_MAX);
    wanted->groups[wanted->count++].id = group->id;
    return true;
}

bool groups_parse(struct group_list *wanted, const char *list, const struct group_names *known)
{
    char *copy = check_alloc(strdup(list)), *rest = copy;
    bool ok = true;

    wanted->count = 0;
    for (const char *name; ok && (name = strsep(&rest, separators)) != NULL;)
        ok = *name == '\0' || add_wanted(wanted, name, known);
    free(copy);
    return ok && (wanted->count > 0 || complain("--groups: the list names no group"));
}

/* Before 3.5 a repeated group makes the line invalid, so the base's list loses the wanted ones.
 * From 3.3 a question mark keeps the line valid when a group's provider is gone. */
static void write_plain(BIO *out, const struct group_list *wanted, const struct findings *base)
{
    for (size_t i = 0; i < wanted->count; i++)
        BIO_printf(out, "%s%s%s", i > 0 ? ":" : "", openssl_is_at_least(3, 3) ? "?" : "",
                   wanted->groups[i].name);
    if (base->groups == NULL) {
        for (size_t i = 0; i < base->offered.count; i++)
            if (group_position(wanted, base->offered.groups[i].id) < 0)
                BIO_printf(out, ":%s", base->offered.groups[i].name);
        return;
    }

    char *copy = check_alloc(strdup(base->groups->value)), *rest = copy;

    for (const char *name; (name = strsep(&rest, separators)) != NULL;) {
        const struct group_name *group = find_group(&base->known, name + (*name == '?'));

        if (*name != '\0' && (group == NULL || group_position(wanted, group->id) < 0))
            BIO_printf(out, ":%s", name);
    }
    free(copy);
}

/* From 3.5 a slash ends a rank, a star asks for a key share, and a repeated group is ignored. The
 * base's list follows whole, and each of its groups keeps its key share. */
static void write_ranked(BIO *out, const struct group_list *wanted, const struct findings *base)
{
    const struct group_list *offered = &base->offered;
    size_t shares = 0;

    for (size_t i = 0; i < offered->count; i++)
        shares += offered->groups[i].has_share;
    for (size_t i = 0; i < wanted->count; i++) {
        const int at = group_position(offered, wanted->groups[i].id);
        const bool share =
            (i == 0 && shares < KEY_SHARES_MAX) || (at >= 0 && offered->groups[at].has_share);

        BIO_printf(out, "%s?%s%s", i > 0 ? ":" : "", share ? "*" : "", wanted->groups[i].name);
    }
    /* We share the first rank with a post-quantum default, so that stock clients still get that. */
    BIO_puts(out, offered->count > 0 && is_post_quantum(offered->groups[0].name) ? ":" : "/");
    /* In a list without stars the first group has the key share, which our star would take away. */
    if (shares == 1 && offered->groups[0].has_share)
        BIO_printf(out, "*%s:", offered->groups[0].name);
    BIO_puts(out, base->groups != NULL ? base->groups->value : "DEFAULT");
}

char *groups_line(const struct group_list *wanted, const struct findings *base)
{
    BIO *out = check_alloc(BIO_new(BIO_s_mem()));

    if (openssl_is_at_least(3, 5))
        write_ranked(out, wanted, base);
    else
        write_plain(out, wanted, base);
    return bio_to_string(out);
}

char *groups_comment(void)
{
    static const char retry[] =
        "# A client sends a key for the first group only, so reaching a server that lacks it\n"
        "# takes one more round trip.\n";

    return xasprintf(
        "# WARNING: this line is for OpenSSL %s, and must be written again after an upgrade\n"
        "# of OpenSSL or a change to the base's groups: run `fastec config` again.\n"
        "# Otherwise it hides newer defaults, such as post-quantum groups.\n%s",
        OpenSSL_version(OPENSSL_VERSION_STRING), openssl_is_at_least(3, 5) ? "" : retry);
}

bool groups_come_first(const struct group_list *wanted, const struct group_list *offered)
{
    const char *classical = classical_before_post_quantum(offered);

    for (size_t i = 0; i < wanted->count; i++)
        if (group_position(offered, wanted->groups[i].id) != (int)i)
            return complain("--groups: OpenSSL will not offer %s there. The base's policy may rule "
                            "it out, by its protocol versions, its security level or its groups",
                            wanted->groups[i].name);
    if (classical != NULL)
        complain("warning: " NOT_POST_QUANTUM, classical);
    return true;
}
