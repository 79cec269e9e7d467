/* The stand-in's driver inside the fuzzer, where OpenSSL does the mathematics. */
#define OPENSSL_SUPPRESS_DEPRECATED /* Only the old interface can resume a hash. */

#include <openssl/bn.h>
#include <openssl/cmac.h>
#include <openssl/ec.h>
#include <openssl/obj_mac.h>
#include <openssl/sha.h>

#include "fuzz.h"

static uint64_t randomState;
static BYTE base[STANDIN_MAX_OPERAND];
static size_t baseLength;

void restartRandom(void) {
  randomState = 0;
}

/* SplitMix64, as in Java's SplittableRandom, so that recorded issuances replay. */
static void drawRandom(BYTE *out) {
  uint64_t z = randomState += 0x9E3779B97F4A7C15U;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
  z = (z ^ z >> 27) * 0x94D049BB133111EBU;
  z ^= z >> 31;
  for (int i = 0; i < 8; i++)
    out[i] = (BYTE)(z >> 8 * i);
}

StandinBytes latestBase(void) {
  return (StandinBytes){base, baseLength};
}

void opensslAes(bool encipher, const BYTE *key, const BYTE *iv, StandinBytes in, BYTE *out) {
  EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
  EVP_CipherInit(context, iv ? EVP_aes_128_cbc() : EVP_aes_128_ecb(), key, iv, encipher);
  EVP_Cipher(context, out, in.bytes, (unsigned)in.length);
  EVP_CIPHER_CTX_free(context);
}

void opensslCmac(const BYTE *key, StandinBytes message, BYTE *out) {
  CMAC_CTX *context = CMAC_CTX_new();
  size_t length;
  CMAC_Init(context, key, AES_BLOCK, EVP_aes_128_cbc(), NULL);
  CMAC_Update(context, message.bytes, message.length);
  CMAC_Final(context, out, &length);
  CMAC_CTX_free(context);
}

static uint32_t bigEndian(const BYTE *b) {
  return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

static void hash(const StandinBytes *in, BYTE *out) {
  SHA256_CTX context;
  SHA256_Init(&context);
  for (size_t i = 0; i < in[0].length / 4; i++)
    context.h[i] = bigEndian(in[0].bytes + 4 * i);
  context.Nl = 8 * bigEndian(in[1].bytes);
  SHA256_Update(&context, in[2].bytes, in[2].length);
  SHA256_Update(&context, in[3].bytes, in[3].length);
  for (int i = 0; i < SHA256_DIGEST_LENGTH; i++)
    out[SHA256_DIGEST_LENGTH + i] = (BYTE)(context.h[i / 4] >> (24 - 8 * (i % 4)));
  SHA256_Final(out, &context);
}

static BIGNUM *number(StandinBytes bytes, BN_CTX *pool) {
  return BN_bin2bn(bytes.bytes, (int)bytes.length, BN_CTX_get(pool));
}

static bool curve(bool multiple, const StandinBytes *in, BYTE *out, size_t length, BN_CTX *pool) {
  static EC_GROUP *p256;
  static EC_POINT *p, *q;
  if (!p256) {
    p256 = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1);
    p = EC_POINT_new(p256);
    q = EC_POINT_new(p256);
  }
  bool done = EC_POINT_oct2point(p256, p, in[1].bytes, in[1].length, pool);
  if (multiple) {
    const BIGNUM *scalar = number(in[2], pool);
    done = done && BN_cmp(scalar, EC_GROUP_get0_order(p256)) < 0 &&
           EC_POINT_mul(p256, q, NULL, p, scalar, pool);
  } else {
    done = done && EC_POINT_oct2point(p256, q, in[2].bytes, in[2].length, pool) &&
           EC_POINT_add(p256, q, p, q, pool);
  }
  return done &&
         EC_POINT_point2oct(p256, q, POINT_CONVERSION_UNCOMPRESSED, out, length, pool) == length;
}

static bool arithmetic(StandinOperation operation, const StandinBytes *in, BIGNUM *result,
                       BN_CTX *pool) {
  const BIGNUM *a = number(in[0], pool), *b = number(in[1], pool);
  switch (operation) {
  case STANDIN_PRODUCT:
    return BN_mul(result, a, b, pool);
  case STANDIN_QUOTIENT:
    return BN_div(result, NULL, a, b, pool);
  case STANDIN_REMAINDER:
    return BN_div(NULL, result, a, b, pool);
  case STANDIN_MODULAR_PRODUCT:
    return BN_mod_mul(result, a, b, number(in[2], pool), pool);
  case STANDIN_POWER:
    baseLength = in[0].length;
    memcpy(base, in[0].bytes, baseLength);
    return BN_mod_exp(result, a, b, number(in[2], pool), pool);
  default:
    return BN_mod_inverse(result, a, b, pool) != NULL;
  }
}

static bool compute(StandinOperation operation, const StandinBytes *in, BYTE *out, size_t length,
                    BN_CTX *pool) {
  BIGNUM *result = BN_CTX_get(pool);
  switch (operation) {
  case STANDIN_RANDOM:
    drawRandom(out);
    return true;
  case STANDIN_SHA256:
    hash(in, out);
    return true;
  case STANDIN_ENCIPHER:
  case STANDIN_DECIPHER:
    opensslAes(operation == STANDIN_ENCIPHER, in[0].bytes, in[1].bytes, in[2], out);
    return true;
  case STANDIN_POINT_SUM:
  case STANDIN_POINT_MULTIPLE:
    return curve(operation == STANDIN_POINT_MULTIPLE, in, out, length, pool);
  default:
    return arithmetic(operation, in, result, pool) && BN_bn2binpad(result, out, (int)length) > 0;
  }
}

void driverCompute(StandinOperation operation, const StandinBytes *operands, int count,
                   BYTE *result, size_t length) {
  static BN_CTX *pool;
  if (!pool)
    pool = BN_CTX_new();
  BN_CTX_start(pool);
  bool done = compute(operation, operands, result, length, pool);
  BN_CTX_end(pool);
  REQUIRE(done, "operation '%c' is undefined on its %d operands", (char)operation, count);
}

void driverWrote(const StandinVariable *variable, size_t offset, size_t length) {
  (void)variable, (void)offset, (void)length;
}
