#include "objects.h"

#include <openssl/objects.h>
#include <stdio.h>
#include <string.h>

#include "support/error.h"

/* libcrypto reads an object's long name into a buffer of this size. */
enum { NAME_SIZE = 50 };

/* Using another key type's name as an alias would merge the two types. */
static bool is_taken(struct text name)
{
    for (size_t i = 0; catalog[i] != NULL; i++)
        if (text_listed(name, catalog[i]->names))
            return true;
    return false;
}

/* Returns where the alias starts, or NULL if it cannot be one. */
static const char *add_alias(struct object_names *out, const char *name, size_t limit)
{
    const struct text alias = {name, name != NULL ? strnlen(name, limit) : 0};
    const size_t len = strlen(out->all);

    if (alias.len == 0 || len + alias.len + 2 > sizeof out->all || memchr(name, ':', alias.len)
        || is_taken(alias))
        return NULL;
    (void)snprintf(out->all + len, sizeof out->all - len, ":%.*s", (int)alias.len, name);
    return out->all + len + 1;
}

void object_register(struct object_names *out, const struct provider *provider,
                     const struct algorithm *algorithm)
{
    const struct host *host = &provider->host;
    char fallback[NAME_SIZE]; /* for when another OID has the key type's name */

    (void)snprintf(fallback, sizeof fallback, "fastec-%s", algorithm->name);
    (void)snprintf(out->all, sizeof out->all, "%s", algorithm->names);
    errors_hold(provider);
    if ((host->obj_create(host->handle, algorithm->oid, algorithm->name, algorithm->name)
         || host->obj_create(host->handle, algorithm->oid, fallback, fallback))
        && algorithm_has(algorithm, OSSL_OP_SIGNATURE))
        host->obj_add_sigid(host->handle, algorithm->oid, "", algorithm->oid);

    /* A host with its own libcrypto has its own table, which we cannot read. */
    const int nid = provider->owns_libctx ? NID_undef : OBJ_txt2nid(algorithm->oid);

    out->known_as = NULL;
    if (nid != NID_undef) {
        add_alias(out, OBJ_nid2ln(nid), NAME_SIZE - 1);
        out->known_as = add_alias(out, OBJ_nid2sn(nid), SIZE_MAX);
    }
    if (out->known_as == NULL)
        out->known_as = algorithm->name;
    errors_drop(provider);
}
