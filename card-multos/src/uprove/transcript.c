#include "transcript.h"

#if WITH_UPROVE

#define INTEGER_BYTES 4

void transcript_integer(WORD value) {
  BYTE *to = pub.as.data + session.length;

  to[0] = 0;
  to[1] = 0;
  PUT_WORD(to + 2, value);
  session.length += INTEGER_BYTES;
}

/* The bytes move first, as they may lie where their length goes. */
void transcript_octets(const BYTE *bytes, WORD length) {
  if (length != 0) {
    copy(pub.as.data + session.length + INTEGER_BYTES, bytes, length);
  }
  transcript_integer(length);
  session.length += length;
}

void transcript_number(const BYTE *number, WORD width) {
  WORD skipped = bytes_leading_zeros(number, width);

  transcript_octets(number + skipped, width - skipped);
}

void transcript_hash(void) {
  sha256(pub.digest, pub.as.data, session.length);
}

void transcript_reduce(void) {
  modular_reduce(pub.digest, HASH_BYTES, group_order(), SCALAR_BYTES);
}

/* A point is the string 04 x y. */
void transcript_element(const BYTE *element) {
  if (GROUP_IS_CURVE) {
    BYTE *point = pub.as.data + session.length + INTEGER_BYTES;

    copy(point + 1, element, GROUP_BYTES);
    point[0] = 0x04;
    transcript_integer(1 + GROUP_BYTES);
    session.length += 1 + GROUP_BYTES;
  } else {
    transcript_number(element, GROUP_BYTES);
  }
}

#endif
