/*
 * A proof's random numbers. At 2048 bits they do not fit in RAM together, so the card keeps a fresh
 * 256-bit seed, and derives each number into the queue whenever it needs it.
 *
 * The seed is a key and an IV for AES-128 in OFB mode (NIST SP 800-38A). A label of two bytes is
 * XORed into the IV, and the mode steps from block to block. That gives 128-bit security, as the
 * key does, and the secret IV keeps a search for keys from attacking many proofs at once.
 *
 * One mask for two secrets would give away their difference, so a label names exactly one:
 *
 *   a long number or a batch   the credential's own page, and a VARIABLE_
 *   e* or an attribute         the Place of that scalar, which never lies on an own page
 *   s                          page 0, which belongs to no credential; a proof has only one s
 *
 * No page changes hands while a seed is in use. A draft has pages of its own, so its labels differ
 * even from those of the credential that it will replace.
 */
#ifndef IDEMIX_MASKS_H
#define IDEMIX_MASKS_H

#include "parameters.h"

/* VARIABLE_R is v' in a draft, and r_A in a stored credential. */
enum { VARIABLE_R, VARIABLE_R_MASK, VARIABLE_V_MASK, VARIABLE_BATCH };

#define masks_draw_seed() bytes_random(IDEMIX.seed, sizeof IDEMIX.seed)

/* Derives a number that ends at MASK_END, with zeros before it, and gives its start. */
BYTE *masks_derive(BYTE variable, WORD length);

/* Derives v~ likewise. */
BYTE *masks_derive_v(void);

/*
 * Likewise for the scalar at a place. These give the start of the response, `width` bytes before
 * MASK_END, whose first byte is 0 and not part of the mask.
 */
#define PLACE_OF_S ((const Place *)zeros)
BYTE *masks_derive_short(const Place *secret, BYTE width);
BYTE *masks_derive_m(const Place *secret);

/* x^ = x~ + c x, in the same place. One argument names both x and its mask. */
BYTE *masks_respond(const Place *secret, BYTE width);

/*
 * The short masks of a plain showing come in batches, as one call of AES costs as much as 170
 * bytes. A batch lies at BATCH as its responses will: a field for e~, which only batch 0 uses, and
 * one for each of up to BATCH_MASKS hidden attributes. Each field starts with a zero byte.
 */
#define BATCH (session.work.queue + SCALAR_BYTES + 1)
#define BATCH_MASKS 4

/* The length of the batch that starts with the first of these hidden attributes. */
WORD masks_batch_length(WORD hidden);

void masks_derive_batch(BYTE batch, WORD length);

#endif
