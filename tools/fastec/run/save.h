/* The file that holds the config of `fastec run`.
 *
 * Any descendant of the command may read it, at any time and as any user, and one that finds no
 * config silently loses the base's policy. So it lies in a folder that everyone can reach, and is
 * never removed. A descriptor would not do, since programs close those. */
#ifndef SAVE_H
#define SAVE_H

/* Returns the file's path, or complains and returns NULL. Free the path. If the text holds a copy
 * of the file `original`, it may hold secrets, and only that file's readers can read it. */
char *save_config(const char *text, const char *original);

#endif
