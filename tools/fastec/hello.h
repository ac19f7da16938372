/* The TLS groups that a client really offers, read from its ClientHello. */
#ifndef HELLO_H
#define HELLO_H

#include <stdbool.h>
#include <stddef.h>

enum { OFFER_MAX = 64 };

struct offer {
    size_t count;
    struct {
        char name[48];
        bool has_share; /* whether the first flight carries a key for it */
    } groups[OFFER_MAX];
};

/* Whether a group's name, or a list of them, has one of fastec's. */
bool names_own_group(const char *groups);

bool is_post_quantum(const char *group);

/* Of a client in the default library context. Nothing is sent anywhere. */
bool offered_groups(struct offer *out);

#endif
