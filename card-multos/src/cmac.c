#include "cmac.h"

#include "bytes.h"

#if WITH_OPERATOR

#define SUBKEY pub.digest
#define LAST_BLOCK (pub.digest + AES_BYTES)

WORD cmac_pad(BYTE *message, WORD length) {
  WORD padded = ROUND_UP(length + 1, AES_BYTES);

  clear(message + length, padded - length);
  message[length] = 0x80;
  return padded;
}

/* Multiplies by x in GF(2^128). */
static void double_subkey(void) {
  BYTE overflow = SUBKEY[0] >> 7;

  block_double(AES_BYTES, SUBKEY, SUBKEY);
  SUBKEY[AES_BYTES - 1] ^= (BYTE)(0x87 * overflow);
}

static void derive_subkey(const BYTE *key) {
  block_clear(AES_BYTES, SUBKEY);
  aes_encrypt(SUBKEY, AES_BYTES, zeros, key);
  double_subkey();
}

void cmac_subkey(BYTE *out, const BYTE *key) {
  derive_subkey(key);
  copy(out, SUBKEY, AES_BYTES);
}

const BYTE *cmac_blocks(const BYTE *key, const BYTE *subkey, BYTE *message, WORD length) {
  BYTE *last = message + length - AES_BYTES;

  block_xor(AES_BYTES, LAST_BLOCK, last, subkey);
  copy(last, LAST_BLOCK, AES_BYTES);
  aes_encrypt(message, length, zeros, key);
  return last;
}

void cmac(BYTE *out, const BYTE *key, BYTE *message, WORD length) {
  const BYTE *mac;

  derive_subkey(key);
  if (length % AES_BYTES != 0) {
    length = cmac_pad(message, length);
    double_subkey();
  }
  mac = cmac_blocks(key, SUBKEY, message, length);
  copy(out, mac, AES_BYTES);
}

#endif
