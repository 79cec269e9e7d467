/*
 * SmartDeck's inline MEL, for the primitives that multos.h has no macro for. Push lengths as WORDs
 * and buffers as pointers, in this order:
 *
 *   modular inverse        mLength, m, xLength, x, out    __code(PRIM, 0xD0, 1)
 *   point addition         domain, P, Q, out              __code(PRIM, 0xD0)
 *   scalar multiplication  domain, P, scalar, out         __code(PRIM, 0xD4)
 *
 * A domain is 00, length, p, a, b, Gx, Gy, n, h(1), a point is 04, x, y, and a scalar has length +
 * 1 bytes. The number of arguments after a primitive's number is its set, for multosQueryPrimitive.
 * What a chip does off the curve or at infinity is not known, so the stand-in refuses both.
 */
#ifndef MELASM_H
#define MELASM_H

#pragma GCC system_header /* C89 has no variadic macros, and SmartDeck's __code is built in. */

#include "standin_calls.h"

#define PRIM 1
#define __PRIM PRIM

#define __typechk(type, value) ((type)(value))
#define __push(value) standinPush((size_t)(value), sizeof(value) > 1)
#define __code(...) STANDIN_CODE(__VA_ARGS__, -1, -1)
#define STANDIN_CODE(kMnemonic, kNumber, kArgument, ...)                                           \
  standinPrimitive(STANDIN_CONSTANT(kMnemonic, PRIM, PRIM) * STANDIN_CONSTANT(kNumber, 0, 255),    \
                   STANDIN_CONSTANT(kArgument, -1, 255))

#endif
