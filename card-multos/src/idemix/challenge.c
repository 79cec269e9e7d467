#include "challenge.h"

#if WITH_IDEMIX

#define DER_INTEGER 0x02
#define DER_SEQUENCE 0x30
#define MESSAGE_END (pub.as.data + sizeof pub.as.data)

/* Each of these writes before `at`, and gives the new start. */
static BYTE *prepend_header(BYTE *at, BYTE tag, WORD length) {
  BYTE extra = (BYTE)((length > 0x7F) + (length > 0xFF));
  BYTE *header = at - 2 - extra;

  at[-2] = (BYTE)(length >> 8);
  header[0] = tag;
  header[1] = 0x80 | extra;
  at[-1] = (BYTE)length;
  return header;
}

static BYTE *prepend_integer(BYTE *at, const BYTE *number, WORD width) {
  BYTE *start = at - width;

  copy(start, number, width);
  start[-1] = 0;
  start += bytes_leading_zeros(start, width);
  start -= start[0] >> 7; /* a zero byte keeps it positive */
  return prepend_header(start, DER_INTEGER, (WORD)(at - start));
}

static void hash_with_context(BYTE *out, BYTE *at, BYTE count) {
  at = prepend_integer(at, IDEMIX.context, HASH_BYTES) - 3;
  at[0] = DER_INTEGER;
  at[1] = 1;
  at[2] = count;
  at = prepend_header(at, DER_SEQUENCE, (WORD)(MESSAGE_END - at));
  sha256(out, at, (WORD)(MESSAGE_END - at));
}

void challenge_of_card(const BYTE *x, const BYTE *y) {
  BYTE *at = prepend_integer(MESSAGE_END, IDEMIX.nonce, NONCE_BYTES);

  at = prepend_integer(at, y, N_BYTES);
  hash_with_context(IDEMIX.c, prepend_integer(at, x, N_BYTES), 4);
}

void challenge_of_issuer(const BYTE *x, const BYTE *y) {
  BYTE *at = prepend_integer(MESSAGE_END, y, N_BYTES);

  at = prepend_integer(at, IDEMIX.nonce, NONCE_BYTES);
  at = prepend_integer(at, signature_a(), N_BYTES);
  hash_with_context(pub.digest, prepend_integer(at, x, N_BYTES), 5);
}

#endif
