/* The Groups line that `fastec config --groups` adds. */
#ifndef GROUPS_H
#define GROUPS_H

#include "common/probe.h"

/* Reads a list of group names as people type it. Complains and returns false if one is unknown. */
bool groups_parse(struct group_list *wanted, const char *list, const struct group_names *known);

/* The line's value and its comment. `base` describes the config without the line. Free both. */
char *groups_line(const struct group_list *wanted, const struct findings *base);
char *groups_comment(void);

/* Whether the offer starts with the wanted groups. Complains if not. */
bool groups_come_first(const struct group_list *wanted, const struct group_list *offered);

#endif
