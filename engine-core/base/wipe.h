/* Erasing secrets.
 *
 * Temporaries, and whatever the compiler spills, are not wiped one by one. An operation runs in an
 * OUTLINE function, and the stack that it used is wiped afterwards as a whole. */
#ifndef BASE_WIPE_H
#define BASE_WIPE_H

#include <stddef.h>

#include "arch/cpu.h"
#include "base/mask.h"
#include "fastec/status.h"

/* Zeroes len bytes of stack below its own frame. */
void fastec_wipe_stack(size_t len);

/* Room for that function's frame, where it cannot wipe. */
enum { WIPE_GAP = 128 };

/* The status of `call`, which uses at most `depth` bytes of stack. It runs below a gap, so that the
 * wipe reaches all of them. The registers go first, since a frame may be padded by pushing one. */
#define WIPED(depth, call)                                                                         \
    __extension__({                                                                                \
        fastec_status wiped_status;                                                                \
        {                                                                                          \
            char gap[opaque(WIPE_GAP)];                                                            \
            __asm__ volatile("" : : "r"(gap) : "memory");                                          \
            wiped_status = (call);                                                                 \
            __asm__ volatile("" : : "r"(gap) : "memory");                                          \
        }                                                                                          \
        fastec_cpu_wipe_registers();                                                               \
        fastec_wipe_stack((depth) + WIPE_GAP);                                                     \
        wiped_status;                                                                              \
    })

#endif
