/* The module's key types, for the tests in C and in Python. The build lists the curves of EC, in
 * curve_list.h. A test compares these lists with what the module offers.
 *
 * Each row is X(name, family, last arc of its OID, TLS code point), where 0 means none of ours.
 * The fuzzers' saved inputs name a type by its place. */
#ifndef SUPPORT_ALGORITHMS_H
#define SUPPORT_ALGORITHMS_H

#define KEY_TYPES(X)                                                                               \
    X("GLS254", EXCHANGE, 1, 0xfe70)                                                               \
    X("EAC331", EXCHANGE, 2, 0xfe71)                                                               \
    X("EAC358", EXCHANGE, 3, 0xfe72)                                                               \
    X("GLS254-SCHNORR", SCHNORR, 4, 0)                                                             \
    X("DSA", DSA, 0, 0)                                                                            \
    X("X25519", X25519, 0, 0)                                                                      \
    X("ED25519", ED25519, 0, 0)

/* These have no key files. */
#define HYBRID_TYPES(X)                                                                            \
    X("GLS254MLKEM768", HYBRID, 0, 0xfe73)                                                         \
    X("X25519MLKEM768", HYBRID, 0, 0x11ec)

#endif
