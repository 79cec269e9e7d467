#include "bytes.h"

#pragma melstatic

const BYTE scalar_one[SCALAR_BYTES] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                       0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
const BYTE ones[PIECE_BYTES] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
const BYTE log_2_mod_13[13] = {0, 0, 1, 4, 2, 9, 5, 11, 3, 8, 10, 7, 6};
const BYTE bits_in_six[64] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 1, 2, 2, 3, 2, 3,
                              3, 4, 2, 3, 3, 4, 3, 4, 4, 5, 1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4,
                              3, 4, 4, 5, 2, 3, 3, 4, 3, 4, 4, 5, 3, 4, 4, 5, 4, 5, 5, 6};

BYTE bytes_order(const BYTE *a, const BYTE *b, WORD length) {
  block_compare(length, &pub.answer, a, b);
  return pub.answer;
}

BOOL secrets_equal(const BYTE *a, const BYTE *b) {
  block_xor(SECRET_BYTES, session.block, a, b);
  block_test_zero(SECRET_BYTES, session.block, &pub.answer);
  return pub.answer != 0;
}

BOOL scalars_differ(const BYTE *a, const BYTE *b) {
  block_xor(SCALAR_BYTES, pub.digest, a, b);
  block_test_zero(SCALAR_BYTES, pub.digest, &pub.answer);
  return pub.answer == 0;
}

BOOL bytes_nontrivial(const BYTE *x, const BYTE *modulus, WORD width) {
  block_compare(width - 1, session.block, x, zeros);
  block_compare(width, &pub.answer, x, modulus);
  return ((session.block[0] != ORDER_EQUAL) | (x[width - 1] > 1)) & (pub.answer == ORDER_BELOW);
}

WORD bytes_leading_zeros(const BYTE *number, WORD length) {
  WORD count = number[0] == 0;

  while ((number[count] == 0) & (count + 1 < length)) {
    count++;
  }
  return count;
}

void bytes_random(BYTE *out, WORD length) {
  const BYTE *end = out + length;

  do {
    random_block(session.block);
    copy(out, session.block, RANDOM_BYTES);
    out += RANDOM_BYTES;
  } while (out != end);
}

void store_digest(BYTE *to) {
  store_draft(to, pub.digest, HASH_BYTES);
}

void store_byte(BYTE *to, BYTE value) {
  store(to, &value, 1);
}
