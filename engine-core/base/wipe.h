/* Erasing secrets.
 *
 * Temporaries, and whatever the compiler spills, are not wiped one by one. An operation runs in an
 * OUTLINE function, and its caller then wipes the stack that the function used. */
#ifndef BASE_WIPE_H
#define BASE_WIPE_H

#include <stddef.h>

/* Zeroes memory, even if it is never read again. */
void fastec_wipe(void *bytes, size_t len);

/* Zeroes the len bytes of stack below the caller's frame, and the scratch registers. */
void fastec_wipe_stack(size_t len);

#endif
