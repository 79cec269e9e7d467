/* Randomness, SHA-256 and AES: the preconditions and the charges. */
#include "standin.h"

#define RANDOM_BYTES 8
#define HASH_BYTES 32
#define HASH_BLOCK 64
#define AES_BLOCK 16
#define MAX_AES_BYTES 1072

void standinRandom(BYTE *out) {
  PRIMITIVE();
  BYTE value[RANDOM_BYTES];
  driverCompute(STANDIN_RANDOM, NULL, 0, value, sizeof value);
  standinCharge(TERM_random, 1);
  standinWrite(out, value, sizeof value, false);
}

/* Gives the hash, then the state after the last whole block. */
static void hash(WORD hashLength, StandinBytes state, DWORD count, StandinBytes head,
                 StandinBytes tail, BYTE result[2 * HASH_BYTES]) {
  BYTE counted[] = {(BYTE)(count >> 24), (BYTE)(count >> 16), (BYTE)(count >> 8), (BYTE)count};
  StandinBytes operands[] = {state, {counted, sizeof counted}, head, tail};
  REQUIRE(hashLength == HASH_BYTES, "a hash of %u bytes", hashLength);
  driverCompute(STANDIN_SHA256, operands, 4, result, 2 * HASH_BYTES);
  standinCharge(TERM_sha256_call, 1);
  standinCharge(TERM_sha256_byte, (uint32_t)(head.length + tail.length));
}

void standinHash(WORD length, WORD hashLength, BYTE *out, const BYTE *message) {
  PRIMITIVE();
  StandinBytes nothing = {message, 0};
  BYTE result[2 * HASH_BYTES];
  hash(hashLength, nothing, 0, nothing, standinRead(message, length), result);
  standinWrite(out, result, HASH_BYTES, false);
}

/* A card's addresses have 16 bits, which on a host are enough to tell its RAM variables apart. */
static StandinBytes readRemainder(WORD address, WORD length) {
  for (const StandinVariable *v = standinVariables; v->name; v++) {
    WORD offset = (WORD)(address - (WORD)(uintptr_t)v->bytes);
    if ((v->segment == STANDIN_PUBLIC || v->segment == STANDIN_SESSION) && offset < v->size)
      return standinRead(v->bytes + offset, length);
  }
  standinAbend("the hash's remainder lies in neither public nor session memory");
}

void standinHashFrom(WORD length, WORD hashLength, BYTE *out, const BYTE *message, BYTE *state,
                     DWORD *count, WORD *remainderLength, WORD *remainderAddress) {
  PRIMITIVE();
  static const BYTE unused[HASH_BYTES];
  StandinBytes start = standinRead(state, HASH_BYTES), head = {message, 0};
  BYTE result[2 * HASH_BYTES];
  if (memcmp(state, unused, HASH_BYTES) == 0)
    start.length = 0;
  REQUIRE(*count % HASH_BLOCK == 0 && (start.length > 0 || *count == 0),
          "the hash's count does not fit its state");
  REQUIRE(*remainderLength < HASH_BLOCK, "the hash's remainder is a block or more");
  if (*remainderLength > 0)
    head = readRemainder(*remainderAddress, *remainderLength);

  WORD left = (WORD)((head.length + length) % HASH_BLOCK);
  WORD leftAt = (WORD)((uintptr_t)message + length - left);
  DWORD hashed = (DWORD)(*count + head.length + length - left);
  REQUIRE(left <= length, "the hash's new remainder would lie in two places");
  hash(hashLength, start, *count, head, standinRead(message, length), result);
  standinWrite(state, result + HASH_BYTES, HASH_BYTES, false);
  standinWrite(count, &hashed, sizeof hashed, false);
  standinWrite(remainderLength, &left, sizeof left, false);
  standinWrite(remainderAddress, &leftAt, sizeof leftAt, false);
  standinWrite(out, result, HASH_BYTES, false);
}

void standinAes(BOOL encipher, WORD length, const BYTE *in, BYTE *out, BYTE ivLength,
                const BYTE *iv, BYTE keyLength, const BYTE *key) {
  PRIMITIVE();
  BYTE value[MAX_AES_BYTES];
  REQUIRE(keyLength == AES_BLOCK, "an AES key of %d bytes", keyLength);
  REQUIRE(ivLength == (iv ? AES_BLOCK : 0), "an IV of %d bytes", ivLength);
  REQUIRE(length > 0 && length % AES_BLOCK == 0 && length <= sizeof value, "AES on %u bytes",
          length);
  standinRequireSameOrApart(in, out, length);
  StandinBytes operands[] = {standinRead(key, keyLength), standinRead(iv, ivLength),
                             standinRead(in, length)};
  driverCompute(encipher ? STANDIN_ENCIPHER : STANDIN_DECIPHER, operands, 3, value, length);
  standinCharge(TERM_aes_call, 1);
  standinCharge(TERM_aes_byte, length);
  standinWrite(out, value, length, false);
}
