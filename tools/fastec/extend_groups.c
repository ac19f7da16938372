/* The Groups line of `fastec config`. No one line suits every version of OpenSSL. */
#include <openssl/crypto.h>
#include <string.h>

#include "extend.h"
#include "module.h"
#include "report.h"

enum { KEY_SHARES_MAX = 4 }; /* libssl's limit */

static const char *joined(struct draft *draft, const char *list, const char *mark, const char *more)
{
    return draft_keep(draft, formatted("%s:%s%s", list, mark, more));
}

/* From 3.3, a question mark keeps the line valid when the module is gone. */
static const char *plain_list(struct draft *draft, const struct findings *base)
{
    const char *list = openssl_is_at_least(3, 3) ? "?GLS254" : "GLS254";

    if (base->groups != NULL)
        return joined(draft, list, "", base->groups->value);
    for (size_t i = 0; i < base->offer.count; i++)
        list = joined(draft, list, "", base->offer.groups[i].name);
    return list;
}

/* From 3.5 a slash ranks groups, a star asks for a key share, and a repeated name is ignored. The
 * hybrid joins the post-quantum groups that lead the base's list. GLS254 goes below those, and then
 * comes the whole of that list, with its own ranks. */
static const char *ranked_list(struct draft *draft, const struct findings *base)
{
    const struct offer *offer = &base->offer;
    const char *rest = base->groups != NULL ? base->groups->value : "DEFAULT";
    size_t shares = 0, leaders = 0;

    for (size_t i = 0; i < offer->count; i++)
        shares += offer->groups[i].has_share;

    const char *list = shares < KEY_SHARES_MAX ? "?*GLS254MLKEM768" : "?GLS254MLKEM768";

    for (; leaders < offer->count && is_post_quantum(offer->groups[leaders].name); leaders++)
        list = joined(draft, list, offer->groups[leaders].has_share ? "?*" : "?",
                      offer->groups[leaders].name);
    list = draft_keep(draft, formatted("%s/?GLS254", list));

    /* In a list without stars the first group has the share, which ours must not take from it. */
    if (leaders == 0 && shares == 1 && offer->groups[0].has_share)
        list = joined(draft, list, "*", offer->groups[0].name);
    return joined(draft, list, "", rest);
}

void extend_groups(struct draft *draft, const char *section, const struct findings *base)
{
    static const char retry[] =
        "# A client sends a key for the first group only, so reaching a server without fastec\n"
        "# takes one more round trip. Give clients the --drop-in form instead.\n";
    const bool ranked = openssl_is_at_least(3, 5);
    const char *comment = draft_keep(
        draft,
        formatted(
            "# WARNING: this line is for OpenSSL %s, and must be written again after an upgrade\n"
            "# of OpenSSL or a change to the base's groups: run `fastec config` again.\n"
            "# Otherwise it hides newer defaults, such as post-quantum groups.\n%s",
            OpenSSL_version(OPENSSL_VERSION_STRING), ranked ? "" : retry));

    /* Under a name of its own, it leaves the base's line in force should OpenSSL discard ours. */
    draft_set(draft, AFTER_BASE, section, base->groups != NULL ? GROUPS_OVER_BASE : "Groups",
              ranked ? ranked_list(draft, base) : plain_list(draft, base), comment);
}
