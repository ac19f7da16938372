/* The Groups line that `fastec config --groups` adds. */
#ifndef EXTEND_GROUPS_H
#define EXTEND_GROUPS_H

#include "common/probe.h"

/* Reads a list of group names as people type it. Complains and returns false if one is unknown. */
bool groups_parse(struct offer *wanted, const char *list, const struct group_names *known);

/* The line's value, given what was found of the config without it, and its comment. Free them. */
char *groups_line(const struct offer *wanted, const struct findings *base);
char *groups_comment(void);

/* Whether the offer starts with the wanted groups. Complains if not. */
bool groups_lead(const struct offer *wanted, const struct offer *offer);

#endif
