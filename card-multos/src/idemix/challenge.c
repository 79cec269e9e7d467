#include "challenge.h"

#if WITH_IDEMIX

#define DER_INTEGER 0x02
#define DER_SEQUENCE 0x30
#define DER_LONG_FORM 0x80

#define MESSAGE_END (pub.as.data + sizeof pub.as.data)

#pragma melstatic

/* The bytes that follow the first of a length, by length / 128. */
static const BYTE long_length_bytes[8] = {0, 1, 2, 2, 2, 2, 2, 2};

/* Writes a tag and a length before `start`, and moves that back. A short length overwrites 80. */
#define PREPEND_HEADER(start, tag, end)                                                            \
  do {                                                                                             \
    BYTE *content = start;                                                                         \
    WORD length = (WORD)((end)-content);                                                           \
    BYTE extra = long_length_bytes[length / 128];                                                  \
                                                                                                   \
    start -= 2 + extra;                                                                            \
    content[-2] = (BYTE)(length >> 8);                                                             \
    start[0] = tag;                                                                                \
    start[1] = DER_LONG_FORM | extra;                                                              \
    content[-1] = (BYTE)length;                                                                    \
  } while (0)

/* Gives the new start. All but one in 65,536 random numbers take the same steps. */
static BYTE *prepend_integer(BYTE *end, const BYTE *number, WORD width) {
  BYTE *start = end - width;

  copy(start, number, width);
  start[-1] = 0;
  start += *start == 0;
  while ((*start == 0) & (start + 1 != end)) {
    start++;
  }
  start -= *start >> 7; /* a zero byte keeps it positive */
  PREPEND_HEADER(start, DER_INTEGER, end);
  return start;
}

static void hash_with_context(BYTE *out, BYTE *start, BYTE count) {
  start = prepend_integer(start, IDEMIX.context, HASH_BYTES) - 3;
  start[0] = DER_INTEGER;
  start[1] = 1;
  start[2] = count;
  PREPEND_HEADER(start, DER_SEQUENCE, MESSAGE_END);
  sha256(out, start, (WORD)(MESSAGE_END - start));
}

void challenge_of_card(const BYTE *x, const BYTE *y) {
  BYTE *at = prepend_integer(MESSAGE_END, IDEMIX.nonce, NONCE_BYTES);

  at = prepend_integer(at, y, N_BYTES);
  hash_with_context(IDEMIX.c, prepend_integer(at, x, N_BYTES), 4);
}

void challenge_of_issuer(const BYTE *x, const BYTE *y) {
  BYTE *at = prepend_integer(MESSAGE_END, y, N_BYTES);

  at = prepend_integer(at, IDEMIX.nonce, NONCE_BYTES);
  at = prepend_integer(at, SIGNATURE_A, N_BYTES);
  hash_with_context(pub.digest, prepend_integer(at, x, N_BYTES), 5);
}

#endif
