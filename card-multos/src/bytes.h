/* Small operations on byte strings and attribute masks. */
#ifndef BYTES_H
#define BYTES_H

#include "pool.h"

/* The length to clear is at most ZERO_BYTES, and need not be a constant. */
#define zeros ((const BYTE *)&pool)
#define clear(to, length) copy(to, zeros, length)

extern const BYTE scalar_one[SCALAR_BYTES];
extern const BYTE ones[PIECE_BYTES]; /* all FF */

#define ROUND_UP(length, unit) (((length) + (unit)-1) / (unit) * (unit))

/* Compares numbers or strings that are not secret. Gives one of ORDER_. */
BYTE bytes_order(const BYTE *a, const BYTE *b, WORD length);
#define bytes_equal(a, b, length) (bytes_order(a, b, length) == ORDER_EQUAL)
#define bytes_below(a, b, length) (bytes_order(a, b, length) == ORDER_BELOW)

/* Compares a PIN or a MAC, in time that does not depend on where they differ. */
#define SECRET_BYTES 8
BOOL secrets_equal(const BYTE *a, const BYTE *b);

/* The same for two scalars. Leaves a XOR b in pub.digest, which may be one of them. */
BOOL scalars_differ(const BYTE *a, const BYTE *b);

/* Whether 1 < x < modulus. */
BOOL bytes_nontrivial(const BYTE *x, const BYTE *modulus, WORD width);

/*
 * The leading zero bytes of a public number of at least 2 bytes, not counting its last byte. The
 * first costs no extra step, so all but one in 65,536 random numbers take the same time.
 */
WORD bytes_leading_zeros(const BYTE *number, WORD length);

/* Fills RAM from the chip's generator. The length is a positive multiple of RANDOM_BYTES. */
void bytes_random(BYTE *out, WORD length);

void store_byte(BYTE *to, BYTE value);

/* store_draft() for pub.digest. */
void store_digest(BYTE *to);

/* Masks have 11 bits: one for each attribute, and bit 0. */
extern const BYTE bits_in_six[64];
#define MASK_BIT(attribute) ((WORD)(1U << (attribute)))
#define MASK_ALL(count) ((WORD)((2U << (count)) - 2))
#define MASK_COUNT(mask) ((BYTE)(bits_in_six[(mask)&63] + bits_in_six[(mask) >> 6]))
/*
 * The lowest attribute in a mask that is not empty, and the mask without it. m & -m is its bit, and
 * the first twelve powers of 2 differ modulo 13.
 */
extern const BYTE log_2_mod_13[13];
#define MASK_FIRST(mask) log_2_mod_13[(WORD)((mask) & (0U - (mask))) % 13]
#define MASK_REST(mask) ((WORD)((mask) & ((mask)-1)))

#endif
