/* The TLS groups that a client really offers, read from its ClientHello. */
#ifndef HELLO_H
#define HELLO_H

#include <stdbool.h>
#include <stddef.h>

enum { OFFER_MAX = 64, GROUP_NAMES_MAX = 512, GROUP_NAME_MAX = 48 };

struct offer {
    size_t count;
    struct {
        char name[GROUP_NAME_MAX];
        unsigned id;
        bool has_share; /* whether the first flight carries a key for it */
    } groups[OFFER_MAX];
};

/* Every name by which a provider knows a group. Several may have the same id. */
struct group_names {
    size_t count;
    struct group_name {
        char name[GROUP_NAME_MAX];
        unsigned id;
    } names[GROUP_NAMES_MAX];
};

/* Of the providers in the default library context. */
void list_group_names(struct group_names *out);

/* In any letter case. Returns NULL if the name is unknown. */
const struct group_name *find_group(const struct group_names *known, const char *name);

/* The position of a group in the offer, or -1. */
int offer_position(const struct offer *offer, unsigned id);

/* Whether a group's name, or a list of them, has one of fastec's. */
bool names_own_group(const char *groups);

bool is_post_quantum(const char *group);

/* The first classical group that precedes a post-quantum one with a key share, or NULL; and the
 * format of a warning about it. */
const char *classical_before_post_quantum(const struct offer *offer);

#define NOT_POST_QUANTUM                                                                           \
    "%s comes before a post-quantum group, so peers that agree on it lose that protection"

/* Of a client in the default library context. Nothing is sent anywhere. */
bool offered_groups(struct offer *out);

#endif
