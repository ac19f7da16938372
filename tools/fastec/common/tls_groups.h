/* TLS groups: the names that the providers know, and the list that a client offers. */
#ifndef TLS_GROUPS_H
#define TLS_GROUPS_H

#include <stdbool.h>
#include <stddef.h>

enum { GROUPS_MAX = 64, GROUP_NAMES_MAX = 512, GROUP_NAME_MAX = 48 };

struct group_list {
    size_t count;
    struct {
        char name[GROUP_NAME_MAX];
        unsigned id;
        bool has_share; /* whether the first ClientHello has a key share for it */
    } groups[GROUPS_MAX];
};

/* Every name by which a provider knows a group. Several may have the same id. */
struct group_names {
    size_t count;
    struct group_name {
        char name[GROUP_NAME_MAX];
        unsigned id;
    } names[GROUP_NAMES_MAX];
};

/* Asks the providers of the default library context. */
void list_group_names(struct group_names *out);

/* In any letter case. Returns NULL if the name is unknown. */
const struct group_name *find_group(const struct group_names *known, const char *name);

/* The position of a group in the list, or -1. */
int group_position(const struct group_list *list, unsigned id);

/* Whether a name, or a list of names, includes one of fastec's own groups. */
bool names_own_group(const char *groups);

bool is_post_quantum(const char *group);

/* The first classical group that precedes a post-quantum one with a key share, or NULL; and the
 * format of a warning about it. */
const char *classical_before_post_quantum(const struct group_list *offered);

#define NOT_POST_QUANTUM                                                                           \
    "%s comes before a post-quantum group, so peers that agree on it lose that protection"

/* Reads the ClientHello of a client in the default library context, over a pair of memory BIOs. */
bool offered_groups(struct group_list *out);

#endif
