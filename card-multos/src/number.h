/*
 * Integer arithmetic for responses, from the chip's block operations.
 *
 * Numbers are big-endian and named by their end, the address just past their last byte. No step
 * depends on their values. They work in pub.as.scalars and pub.as.respond.multiplier.
 */
#ifndef NUMBER_H
#define NUMBER_H

#include "memory.h"

/*
 * sum += a * b, for scalars a and b, given by their start. The SHORT_BYTES before sum_end must be
 * RAM. Bytes above the result keep their values, so the sum may be one field among others. Each
 * run of such products starts with the macro, which clears the register above them.
 */
#define number_start_products() block_clear(SHORT_BYTES - 2 * SCALAR_BYTES, pub.as.scalars.product)
void number_add_product(BYTE *sum_end, const BYTE *a, const BYTE *b);

/*
 * sum += factor * x, for a scalar factor, given by its start. The result must fit in `length`
 * bytes. Both numbers are read in whole pieces: x must be padded with zeros to a multiple of
 * PIECE_BYTES, and the bytes that pad the sum keep their values.
 */
void number_add_multiple(BYTE *sum_end, const BYTE *x_end, WORD length, const BYTE *factor);

/* Inverts every bit of `length` bytes, rounded up to whole pieces. */
void number_invert(BYTE *end, WORD length);

/* Whether 3 divides x, which is given by its start and has a whole number of scalars. */
BOOL number_divisible_by_3(const BYTE *x, WORD length);

#endif
