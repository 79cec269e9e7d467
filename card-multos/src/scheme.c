#include "scheme.h"

#include "bytes.h"
#include "uprove/subgroup.h"

#pragma melstatic

#define LIST_SIZES(prefix, NAME, unused) NAME##_SIZES,
const void *const scheme_sizes[] = {EACH_SCHEME(LIST_SIZES, 0)};

/* SHA-256 of two zero blocks, encrypted in CBC mode with the key 1 ... 16 and the IV 17 ... 32. */
static const BYTE known_digest[HASH_BYTES] = {
    0xE8, 0x2B, 0xF0, 0xAA, 0xCD, 0x2A, 0x01, 0xD6, 0x6A, 0xC4, 0x45, 0x4B, 0xD0, 0x06, 0x15, 0x41,
    0x60, 0x4A, 0x49, 0x29, 0x55, 0xCB, 0xF9, 0xE7, 0xFC, 0xC0, 0x8F, 0x45, 0x90, 0x55, 0x1D, 0x48};

/* Only the IV and the chaining keep masks apart, and proofs would verify without them. */
static BOOL hash_and_cipher_work(void) {
  BYTE *key = pub.as.element[1];
  BYTE i;

  for (i = 0; i != 2 * AES_BYTES; i++) {
    key[i] = i + 1;
  }
  block_clear(2 * AES_BYTES, pub.as.data);
  aes_encrypt(pub.as.data, 2 * AES_BYTES, key + AES_BYTES, key);
  sha256(pub.digest, pub.as.data, 2 * AES_BYTES);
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

#if WITH_SUBGROUP

/* A wrong hash would pass the card's own check of a token. Any message will do to test it. */
BOOL scheme_partial_hash_works(void) {
  const BYTE *message = subgroup_p;
  PartialHash hash;

  if (!platform_has_partial_hash()) {
    return FALSE;
  }
  sha256(pub.as.data, message, ELEMENT_BYTES - 1);
  clear(&hash, sizeof hash);
  platform_hash_part(pub.digest, &hash, message, ELEMENT_BYTES / 2);
  platform_hash_part(pub.digest, &hash, message + ELEMENT_BYTES / 2, ELEMENT_BYTES / 2 - 1);
  return bytes_equal(pub.digest, pub.as.data, HASH_BYTES);
}

#endif

#define TEST_SCHEME(prefix, NAME, unused) NAME##_IF_BUILT(| prefix##_self_test())

BYTE scheme_self_test(void) {
  return (BYTE)(hash_and_cipher_work() ? 0 EACH_SCHEME(TEST_SCHEME, 0) : 0);
}
