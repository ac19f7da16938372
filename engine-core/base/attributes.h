/* What the core asks of the compiler beyond C11. GCC and Clang both provide it. */
#ifndef BASE_ATTRIBUTES_H
#define BASE_ATTRIBUTES_H

/* For small code whose sizes must become constants, or whose operands must stay in registers. */
#define INLINE static inline __attribute__((always_inline))

/* For code with one copy and a stack frame of its own. A unit need not call it. */
#define OUTLINE static __attribute__((noinline, unused))

/* Before a loop of a small, constant length. Sanitizing the unrolled code would take minutes. */
#ifdef __SANITIZE_ADDRESS__
#define UNROLL_ALWAYS
#elif !defined __clang__
#define UNROLL_ALWAYS _Pragma("GCC unroll 25")
#elif __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define UNROLL_ALWAYS
#else
#define UNROLL_ALWAYS _Pragma("clang loop unroll(full)")
#endif

/* The same for a loop over a number's words, unless the unit learns their count at run time. */
#ifdef UNIT_ANY_LENGTH
#define UNROLL
#else
#define UNROLL UNROLL_ALWAYS
#endif

/* A global name that is unique to this unit. The build defines the prefix, UNIT_SYMBOL. */
#define UNIT_NAME(name) UNIT_JOIN(UNIT_SYMBOL, name)
#define UNIT_JOIN(unit, name) UNIT_PASTE(unit, name)
#define UNIT_PASTE(unit, name) unit##_##name

typedef unsigned __int128 uint128;
typedef __int128 int128;

#endif
