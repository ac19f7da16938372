/* The contract of ML-KEM's kernels. A `vec16` is sixteen signed lanes of 16 bits, laid out as an
 * array of int16_t. kernels/vec16.h supplies the type and these, which work lane by lane:
 *
 *     vec16_of(n)                      n in every lane
 *     vec16_add, vec16_sub             the result must fit
 *     vec16_sub_low                    the same modulo 2^16
 *     vec16_mul_low, vec16_mul_high    the low and the high half of the signed product
 *     vec16_and
 *     vec16_shift_right(a, bits)       arithmetic
 *
 * these, which take lanes 2i and 2i + 1 as a pair:
 *
 *     vec16_swap_pairs(a)
 *     vec16_dot(&low, &high, a, even, odd, n)
 *                                      lane 2i is the sum over j < n of the dot products of pair i
 *                                      of a[j] and of even[j]; lane 2i + 1 is the same with odd[j].
 *                                      Each sum must fit 32 bits, and comes in two halves.
 *
 * and these, which move lanes:
 *
 *     vec16_load(lanes)                from an array of int16_t
 *     vec16_transpose(v)               v[i] gets lane i of each of v[0] to v[15]
 *     vec16_unpack(in, bits)           reads 2 * bits bytes as little-endian fields of that width
 *     vec16_pack(out, a, bits)         the reverse, for lanes in [0, 2^bits)
 *     vec16_keep_below_vartime(out, a, bound)
 *                                      writes the lanes that are below the bound, and returns their
 *                                      number. It may overwrite all sixteen places.
 *
 * `bits` is a constant: 1, 4, 10 or 12 for the fields. Only the last function is variable-time.
 * UNROLL_VEC16 stands before a loop that is worth unrolling if vectors live in registers.
 *
 * kernels/keccak.h supplies `keccak_word`, which is one word of each of KECCAK_WAYS states and
 * takes C's bitwise operators, and keccak_rotate(a, bits) to the left by a constant. Functions that
 * use them are marked KECCAK_TARGET. KECCAK_IN_REGISTERS says whether a whole state fits them. */
#ifndef BACKENDS_VEC16_H
#define BACKENDS_VEC16_H

#include "kernels/vec16.h"

#endif
