/* Modular and curve arithmetic: the preconditions and the charges. The driver does the sums. */
#include "standin.h"

#define SMALL_MODULUS 128
#define CURVE_BYTES 32
#define POINT_BYTES (1 + 2 * CURVE_BYTES)
#define DOMAIN_BYTES (2 + 6 * CURVE_BYTES + 1)

#define PRIMITIVE_POINT_SUM 0xD0
#define PRIMITIVE_POINT_MULTIPLE 0xD4
#define PRIMITIVE_INVERSE 0xD0 /* in set 1 */

bool standinHasCurves = true;

static size_t stack[5];
static size_t stackDepth;

static void chargeBySize(StandinTerm termAt1024, size_t mLength, uint32_t count) {
  standinCharge((StandinTerm)(termAt1024 + (mLength > SMALL_MODULUS)), count);
}

static StandinBytes readModulus(const BYTE *m, size_t length) {
  REQUIRE(length >= 1 && length <= STANDIN_MAX_OPERAND, "a modulus of %u bytes", (unsigned)length);
  StandinBytes modulus = standinRead(m, length);
  REQUIRE(m[0] != 0, "the modulus starts with a zero byte");
  REQUIRE(m[length - 1] & 1, "the modulus is even");
  return modulus;
}

static StandinBytes readBelow(StandinBytes modulus, const char *role, const BYTE *x,
                              size_t length) {
  REQUIRE(length <= modulus.length, "the %s is longer than the modulus", role);
  StandinBytes number = standinRead(x, length);
  REQUIRE(length < modulus.length || memcmp(x, modulus.bytes, length) < 0,
          "the %s is not below the modulus", role);
  return number;
}

static void compute(StandinOperation operation, const StandinBytes *operands, int count, BYTE *out,
                    size_t length) {
  BYTE value[STANDIN_MAX_OPERAND];
  driverCompute(operation, operands, count, value, length);
  standinWrite(out, value, length, false);
}

static void chargeProtectedPower(size_t mLength, size_t eLength) {
  chargeBySize(TERM_secure_modexp_1024_call, mLength, 1);
  chargeBySize(TERM_secure_modexp_1024_bit, mLength, 8 * (uint32_t)eLength);
}

void standinPower(BOOL protect, WORD eLength, WORD mLength, const BYTE *e, const BYTE *m,
                  const BYTE *in, BYTE *out) {
  PRIMITIVE();
  StandinBytes modulus = readModulus(m, mLength);
  StandinBytes operands[] = {readBelow(modulus, "base", in, mLength),
                             readBelow(modulus, "exponent", e, eLength), modulus};
  uint32_t bits = 0, setBits = 0;
  for (WORD i = 0; i < 8 * eLength; i++) {
    setBits += e[i / 8] >> (7 - i % 8) & 1;
    bits += setBits > 0;
  }
  REQUIRE(bits > 0, "the exponent is zero");
  standinRequireSameOrApart(in, out, mLength);
  if (protect) {
    chargeProtectedPower(mLength, eLength);
  } else {
    chargeBySize(TERM_rsa_verify_1024_call, mLength, 1);
    chargeBySize(TERM_rsa_verify_1024_bit, mLength, bits);
    chargeBySize(TERM_rsa_verify_1024_set_bit, mLength, setBits);
  }
  compute(STANDIN_POWER, operands, 3, out, mLength);
}

void standinModularProduct(WORD mLength, const BYTE *m, BYTE *a, const BYTE *b) {
  PRIMITIVE();
  StandinBytes modulus = readModulus(m, mLength);
  StandinBytes operands[] = {readBelow(modulus, "first factor", a, mLength),
                             readBelow(modulus, "second factor", b, mLength), modulus};
  standinRequireSameOrApart(b, a, mLength);
  chargeBySize(TERM_modmul_1024, mLength, 1);
  compute(STANDIN_MODULAR_PRODUCT, operands, 3, a, mLength);
}

void standinReduce(WORD xLength, WORD mLength, BYTE *x, const BYTE *m) {
  PRIMITIVE();
  REQUIRE(xLength >= mLength && xLength <= STANDIN_MAX_OPERAND, "a reduction of %u bytes by %u",
          xLength, mLength);
  StandinBytes operands[] = {standinRead(x, xLength), readModulus(m, mLength)};
  chargeBySize(TERM_mod_reduce_1024, mLength, xLength > mLength ? (xLength - 1U) / mLength : 1);
  compute(STANDIN_REMAINDER, operands, 2, x, xLength);
}

/* The price list has no inverse. Fermat's power bounds it. */
static void invert(size_t mLength, const BYTE *m, size_t xLength, const BYTE *x, BYTE *out) {
  StandinBytes modulus = readModulus(m, mLength);
  StandinBytes operands[] = {readBelow(modulus, "number", x, xLength), modulus};
  chargeProtectedPower(mLength, mLength);
  compute(STANDIN_INVERSE, operands, 2, out, mLength);
}

static void computePoint(bool multiple, const BYTE *domain, const BYTE *point, const BYTE *other,
                         BYTE *out) {
  StandinBytes operands[] = {standinRead(domain, DOMAIN_BYTES), standinRead(point, POINT_BYTES),
                             standinRead(other, multiple ? CURVE_BYTES + 1 : POINT_BYTES)};
  REQUIRE(domain[0] == 0 && domain[1] == CURVE_BYTES, "the domain is not of a 256-bit prime curve");
  standinCharge(multiple ? TERM_ec_multiply_256 : TERM_ec_add_256, 1);
  compute(multiple ? STANDIN_POINT_MULTIPLE : STANDIN_POINT_SUM, operands, 3, out, POINT_BYTES);
}

static bool isCurvePrimitive(int set, int number) {
  return set == 0 ? number == PRIMITIVE_POINT_SUM || number == PRIMITIVE_POINT_MULTIPLE
                  : set == 1 && number == PRIMITIVE_INVERSE;
}

void standinQuery(BYTE set, BYTE number, BYTE *supported) {
  PRIMITIVE();
  static const BYTE alwaysThere[] = {0xC2, 0xC3, 0xC4, 0xC8, 0xCF, 0xE4, 0xEB};
  BYTE answer = isCurvePrimitive(set, number)
                    ? standinHasCurves
                    : set == 0 && memchr(alwaysThere, number, sizeof alwaysThere) != NULL;
  standinWrite(supported, &answer, 1, true);
}

/* Pushing is part of the primitive's call, in the price list. */
void standinPush(size_t value, BOOL isWord) {
  REQUIRE(isWord, "a single byte is pushed where a word belongs");
  REQUIRE(stackDepth < sizeof stack / sizeof *stack, "too many operands are pushed");
  stack[stackDepth++] = value;
}

void standinRequireEmptyStack(void) {
  REQUIRE(stackDepth == 0, "pushed operands are left at exit");
}

void standinDropOperands(void) {
  stackDepth = 0;
}

static BYTE *pushedAddress(int position) {
  return (BYTE *)stack[position];
}

void standinPrimitive(int number, int argument) {
  PRIMITIVE();
  int set = argument >= 0;
  REQUIRE(isCurvePrimitive(set, number) && standinHasCurves,
          "this chip has no primitive %02X in set %d", (unsigned)number, set);
  REQUIRE(stackDepth == (set ? 5U : 4U), "primitive %02X got %u operands", (unsigned)number,
          (unsigned)stackDepth);
  standinDropOperands();
  if (set) {
    REQUIRE(argument == 1, "the inverse is known only with argument 1");
    invert(stack[0], pushedAddress(1), stack[2], pushedAddress(3), pushedAddress(4));
  } else {
    computePoint(number == PRIMITIVE_POINT_MULTIPLE, pushedAddress(0), pushedAddress(1),
                 pushedAddress(2), pushedAddress(3));
  }
}
