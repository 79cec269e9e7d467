#include "scheme.h"

#include "bytes.h"
#include "idemix/parameters.h"

#pragma melstatic

static const WORD uprove_widths[2] = {64, 256};

const void *const scheme_sizes[SCHEMES] = {&idemix_1024_sizes, &idemix_2048_sizes, uprove_widths,
                                           uprove_widths + 1};

/* SHA-256 of the zero block, encrypted by AES under the zero key. */
static const BYTE known_digest[HASH_BYTES] = {
    0x55, 0x80, 0x75, 0x54, 0x0A, 0x46, 0xE6, 0x24, 0xA4, 0x8C, 0x79, 0xF1, 0x44, 0x26, 0xE5, 0x5A,
    0xB5, 0x56, 0xAC, 0xEA, 0x93, 0xC7, 0xB0, 0x0D, 0x1F, 0x2D, 0xE3, 0x9C, 0x9B, 0xBE, 0xD0, 0xCA};

static BOOL hash_and_cipher_work(void) {
  block_clear(AES_BYTES, pub.as.data);
  aes_encrypt(pub.as.data, AES_BYTES, zeros, zeros);
  sha256(pub.digest, pub.as.data, AES_BYTES);
  return bytes_equal(pub.digest, known_digest, HASH_BYTES);
}

/* Modulo m = 2^(8 width - 1) + 1 the number 2^(8 width - 1) is -1, so 2^(16 width - 1) is 2. */
BOOL scheme_powers_work(WORD width) {
  BYTE *modulus = pub.as.element[0];
  BYTE *two = pub.as.element[1];
  BYTE exponent[2];

  clear(modulus, width);
  modulus[0] = 0x80;
  modulus[width - 1] = 1;
  clear(two, width);
  two[width - 1] = 2;
  PUT_WORD(exponent, 16 * width - 1);

  power_secret(pub.as.element[2], two, exponent, sizeof exponent, modulus, width);
  power_public(pub.as.element[3], pub.as.element[2], exponent, sizeof exponent, modulus, width);
  return bytes_equal(pub.as.element[2], two, width) && bytes_equal(pub.as.element[3], two, width);
}

BYTE scheme_self_test(void) {
  BYTE schemes = 0;

  if (hash_and_cipher_work()) {
#if WITH_IDEMIX
    schemes |= idemix_self_test();
#endif
#if WITH_UPROVE
    schemes |= uprove_self_test();
#endif
  }
  return schemes;
}
