#include "base.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/messages.h"
#include "common/module.h"
#include "common/properties.h"

static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *why_not_includable(const struct base *base)
{
    struct stat status;

    if (starts(base->file.text, "\xEF\xBB\xBF"))
        return "it starts with a byte-order mark";
    if (stat(base->path, &status) != 0 || !S_ISREG(status.st_mode) || starts(base->path, "/dev/std")
        || starts(base->path, "/dev/fd/") || starts(base->path, "/proc/"))
        return "it is not a lasting file";
    return NULL;
}

static bool keeps_fips(const char *path, struct view view, const struct findings *found)
{
    static const char reason[] = "fastec is not FIPS-validated, and preferring it would undo that";
    const CONF_VALUE *request = fips_request(view);

    if (request != NULL)
        return complain("%s asks for FIPS, by `%s = %s` in [%s]. %s", path, request->name,
                        request->value, request->section, reason);
    if (*found->fips != '\0')
        return complain("%s asks for FIPS, by activating the provider %s. %s", path, found->fips,
                        reason);
    return !found->fips_enforced || complain("this OpenSSL is in FIPS mode. %s", reason);
}

static bool keeps_preference(const char *path, struct view view, const struct findings *found)
{
    static const char advice[] = "Use fastec only for programs that do not need that preference, "
                                 "with a --base that lacks it";
    const char *other = other_preference(view);

    if (other != NULL)
        return complain("%s prefers the provider %s, by `default_properties = %s`, and fastec "
                        "would displace it. %s",
                        path, other, default_properties(view), advice);
    if (is_third_party(found->ec_keys) || is_third_party(found->ecdsa)
        || listed_before(view, found->third_party, "default"))
        return complain("%s prefers the provider %s for EC keys, and fastec would displace it: its "
                        "keys could stop signing, and new ones would be made in software. %s",
                        path, found->third_party, advice);
    return true;
}

static bool can_extend(const struct base *base, const char *program, struct findings *found)
{
    const struct view view = base_view(base, program);
    const char *path = base->path != NULL ? base->path : "an empty config";

    probe(found, view, PROBE_PROVIDERS);
    if (!keeps_fips(path, view, found) || !keeps_preference(path, view, found))
        return false;
    if (!found->loaded)
        return complain("OpenSSL stops part of the way through %s: %s", path, found->error);
    if (!found->has_default && *found->fastec == '\0')
        return complain("%s leaves the default provider off, and fastec needs it. If that is not "
                        "meant, activate it there",
                        path);
    return true;
}

bool base_open(struct base *base, const char *name, bool may_be_missing)
{
    *base = (struct base){0};
    if (strcmp(name, "none") == 0
        || (may_be_missing && access(name, F_OK) != 0 && errno == ENOENT)) {
        config_file_parse(&base->file, "", 0);
    } else if (!config_file_read(&base->file, name)) {
        return complain("cannot read %s: %s", name, base->file.error);
    } else if (base->file.len > 0 || !may_be_missing) {
        /* An absolute path is not resolved, since an upgrade may change its symbolic links. */
        base->path = *name == '/' ? strdup(name) : realpath(name, NULL);
        if (base->path == NULL)
            return complain("cannot find the full path of %s: %s", name, strerror(errno));
        base->why_copied = why_not_includable(base);
    }
    if (base->file.skipped != NULL)
        complain("warning: OpenSSL passes over a file that %s includes: %s", name,
                 base->file.skipped);
    return can_extend(base, ANY_PROGRAM, &base->any)
           && (init_section_name(base_view(base, NODE)) == NULL
               || can_extend(base, NODE, &base->node));
}

void base_free(struct base *base)
{
    free(base->path);
    config_file_free(&base->file);
}
