/*
 * The current credential's group of prime order q, written multiplicatively. An element has its
 * form on the wire, and a scalar is not 0 and lies below q. These use pub.as.element[2] and [3].
 */
#ifndef UPROVE_GROUP_H
#define UPROVE_GROUP_H

#include "../credential.h"
#include "p256.h"
#include "subgroup.h"
#include "uprove.h"

#define GROUP_BYTES (session.credential.width)

#if WITH_UPROVE_P256 && WITH_UPROVE_2048
#define GROUP_IS_CURVE (session.credential.scheme == UPROVE_P256)
#define GROUP(name) (GROUP_IS_CURVE ? p256_##name : subgroup_##name)
#elif WITH_UPROVE_P256
#define GROUP_IS_CURVE TRUE
#define GROUP(name) p256_##name
#else
#define GROUP_IS_CURVE FALSE
#define GROUP(name) subgroup_##name
#endif

#define group_order() GROUP(q)
#define group_generator() GROUP(g)

/* Checks that the command is one element of the group, other than 1. */
Status group_check_command(void);

/* out = base^scalar, for a secret scalar. out may be the base. */
void group_power(BYTE *out, const BYTE *base, const BYTE *scalar);

/* product *= base^scalar, for a random scalar, so that the result is not 1. */
void group_multiply_power(BYTE *product, const BYTE *base, const BYTE *scalar);

/*
 * The same for a scalar that the issuer chose, and which may be 0. Gives FALSE if the two factors
 * are related in a way that the chip may not handle, which takes a malformed key.
 */
BOOL group_multiply_chosen_power(BYTE *product, const BYTE *base, const BYTE *scalar);

#endif
