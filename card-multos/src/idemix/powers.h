/* Powers modulo the current key's n. They use pub.as.element[2] and [3]. */
#ifndef IDEMIX_POWERS_H
#define IDEMIX_POWERS_H

#include "parameters.h"

/* A number that a proof is about, such as A' or U, and the commitment to its masks. */
#define COMMITMENT pub.as.element[0]
#define MASKED pub.as.element[1]

/* product *= factor */
void powers_times(BYTE *product, const BYTE *factor);

/* out = base^exponent, for a public exponent below n, which may be 0. */
void powers_public(BYTE *out, const BYTE *base, const BYTE *exponent, WORD length);

/* product *= base^exponent, for a secret exponent that is not 0 and lies below n. */
void powers_multiply(BYTE *product, const BYTE *base, const BYTE *exponent, WORD length);

/* The same with the base R_attribute. */
#define powers_multiply_r(product, attribute, exponent, length)                                    \
  powers_multiply(product, credential_key_element(ELEMENT_R + (attribute)), exponent, length)

/* COMMITMENT *= R_0^s prod R_i^m_i, over some of the current credential's attributes. */
void powers_of_secrets(WORD attributes);

/* MASKED *= R_0^s~ prod R_i^m_i~, where m_i~ is the mask of sources[i]. Uses the queue. */
void powers_of_masks(WORD attributes, const Attribute *sources);

/*
 * out = S^exponent, for a random secret exponent that is longer than the chip takes. It is split as
 * S^low * S'^high, where low has N_BYTES - 1 bytes; high must lie below n.
 */
void powers_of_s(BYTE *out, const BYTE *exponent, WORD length);

#endif
