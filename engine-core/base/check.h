/* CHECK states a contract. Only the checking build (FASTEC_CHECK) evaluates it. */
#ifndef BASE_CHECK_H
#define BASE_CHECK_H

#ifdef FASTEC_CHECK
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                           \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: broken contract: %s\n", __FILE__, __LINE__, #condition),       \
            abort()))
#else
#define CHECK(condition) ((void)sizeof(!(condition)))
#endif

#endif
