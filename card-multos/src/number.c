#include "number.h"

#include "bytes.h"

#if WITH_IDEMIX

#define WHOLE pub.as.scalars
#define PIECE pub.as.respond.multiplier

/* A piece times a scalar. */
#define PARTIAL_BYTES (SCALAR_BYTES + PIECE_BYTES)

void number_add_product(BYTE *sum_end, const BYTE *a, const BYTE *b) {
  BYTE *sum = sum_end - SHORT_BYTES;

  block_multiply(SCALAR_BYTES, WHOLE.product + SHORT_BYTES - 2 * SCALAR_BYTES, a, b);
  block_add(SHORT_BYTES, WHOLE.sum, sum, WHOLE.product);
  copy(sum, WHOLE.sum, SHORT_BYTES);
}

/*
 * Each round forms factor * (piece of x) + (piece of sum) + carry. With F = 256^SCALAR_BYTES and
 * P = 256^PIECE_BYTES that is at most (F - 1)(P - 1) + (P - 1) + (F - 1) = FP - 1, so no bit is
 * lost.
 *
 * The total is written behind PIECE_BYTES zeros. Its low piece goes to the sum, and its high part,
 * read together with those zeros, is the next carry.
 */
void number_add_multiple(BYTE *sum_end, const BYTE *x_end, WORD length, const BYTE *factor) {
  const BYTE *last = x_end - ROUND_UP(length, PIECE_BYTES);

  block_clear(sizeof PIECE.factor + sizeof PIECE.addend + PARTIAL_BYTES, PIECE.factor);
  copy(PIECE.factor + PIECE_BYTES - SCALAR_BYTES, factor, SCALAR_BYTES);
  do {
    sum_end -= PIECE_BYTES;
    x_end -= PIECE_BYTES;
    block_multiply(PIECE_BYTES, PIECE.product, PIECE.factor, x_end);
    copy(PIECE.addend + SCALAR_BYTES, sum_end, PIECE_BYTES);
    block_add(PARTIAL_BYTES, PIECE.product, PIECE.product + PIECE_BYTES - SCALAR_BYTES,
              PIECE.addend);
    block_add(PARTIAL_BYTES, PIECE.carry + PIECE_BYTES, PIECE.product, PIECE.carry);
    copy(sum_end, PIECE.carry + PARTIAL_BYTES, PIECE_BYTES);
  } while (x_end != last);
}

void number_invert(BYTE *end, WORD length) {
  const BYTE *last = end - ROUND_UP(length, PIECE_BYTES);

  do {
    end -= PIECE_BYTES;
    block_xor(PIECE_BYTES, PIECE.product, end, ones);
    copy(end, PIECE.product, PIECE_BYTES);
  } while (end != last);
}

/* 256 = 1 mod 3, so x is congruent to the sum of its scalars. One byte takes their carries. */
BOOL number_divisible_by_3(const BYTE *x, WORD length) {
  const BYTE *end = x + length;

  block_clear(sizeof WHOLE.product + sizeof WHOLE.sum, WHOLE.product);
  do {
    copy(WHOLE.product + 1, x, SCALAR_BYTES);
    block_add(1 + SCALAR_BYTES, WHOLE.sum, WHOLE.sum, WHOLE.product);
    x += SCALAR_BYTES;
  } while (x != end);

  block_clear(SCALAR_BYTES, WHOLE.product);
  WHOLE.product[SCALAR_BYTES] = 3;
  block_divide(1 + SCALAR_BYTES, WHOLE.product, WHOLE.sum, WHOLE.sum, WHOLE.product);
  return WHOLE.sum[SCALAR_BYTES] == 0;
}

#endif
