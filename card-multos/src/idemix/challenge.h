/*
 * gabi's hash H(x_1 ... x_t): SHA-256 of the DER sequence of the integers t, x_1 ... x_t.
 *
 * The message is built backwards from the end of pub.as.data, so each length is known when its
 * header is written. x and y may be pub.as.element[0] and [1], which only the
 * longer messages at 2048 bits overwrite. The context and the
 * nonce come from session memory.
 */
#ifndef IDEMIX_CHALLENGE_H
#define IDEMIX_CHALLENGE_H

#include "parameters.h"

/* c = H(context, x, y, nonce), in session memory. */
void challenge_of_card(const BYTE *x, const BYTE *y);

/* H(context, x, A, nonce, y), in pub.digest. */
void challenge_of_issuer(const BYTE *x, const BYTE *y);

#endif
