#include "p256.h"

#include "../bytes.h"
#include "scalar.h"

#if WITH_UPROVE_P256

#define UNCOMPRESSED 0x04

/* Each operand has a byte in front: the form of a point, or the top of a scalar. */
typedef struct {
  BYTE left[1 + POINT_BYTES];
  BYTE right[1 + POINT_BYTES];
  BYTE result[1 + POINT_BYTES];
} Operands;

#define OPERANDS ((Operands *)pub.as.element[3])

#pragma melstatic

const Domain p256 = {0,
                     COORDINATE_BYTES,
                     {0xFF, 0xFF, 0xFF, 0xFF, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00,
                      0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xFF, 0xFF,
                      0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF},
                     {0xFF, 0xFF, 0xFF, 0xFF, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00,
                      0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xFF, 0xFF,
                      0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFC},
                     {0x5A, 0xC6, 0x35, 0xD8, 0xAA, 0x3A, 0x93, 0xE7, 0xB3, 0xEB, 0xBD,
                      0x55, 0x76, 0x98, 0x86, 0xBC, 0x65, 0x1D, 0x06, 0xB0, 0xCC, 0x53,
                      0xB0, 0xF6, 0x3B, 0xCE, 0x3C, 0x3E, 0x27, 0xD2, 0x60, 0x4B},
                     {0x6B, 0x17, 0xD1, 0xF2, 0xE1, 0x2C, 0x42, 0x47, 0xF8, 0xBC, 0xE6, 0xE5, 0x63,
                      0xA4, 0x40, 0xF2, 0x77, 0x03, 0x7D, 0x81, 0x2D, 0xEB, 0x33, 0xA0, 0xF4, 0xA1,
                      0x39, 0x45, 0xD8, 0x98, 0xC2, 0x96, 0x4F, 0xE3, 0x42, 0xE2, 0xFE, 0x1A, 0x7F,
                      0x9B, 0x8E, 0xE7, 0xEB, 0x4A, 0x7C, 0x0F, 0x9E, 0x16, 0x2B, 0xCE, 0x33, 0x57,
                      0x6B, 0x31, 0x5E, 0xCE, 0xCB, 0xB6, 0x40, 0x68, 0x37, 0xBF, 0x51, 0xF5},
                     {0xFF, 0xFF, 0xFF, 0xFF, 0x00, 0x00, 0x00, 0x00, 0xFF, 0xFF, 0xFF,
                      0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xBC, 0xE6, 0xFA, 0xAD, 0xA7, 0x17,
                      0x9E, 0x84, 0xF3, 0xB9, 0xCA, 0xC2, 0xFC, 0x63, 0x25, 0x51},
                     1};

/* g^2 g = g^3, and that is on the curve. */
BOOL p256_works(void) {
  BYTE *sum = pub.as.element[0];
  BYTE *multiple = pub.as.element[1];

  if (!platform_has_curves()) {
    return FALSE;
  }
  block_clear(SCALAR_BYTES, pub.digest);
  pub.digest[SCALAR_BYTES - 1] = 2;
  p256_power(sum, p256.g, pub.digest);
  p256_multiply(sum, p256.g);
  pub.digest[SCALAR_BYTES - 1] = 3;
  p256_power(multiple, p256.g, pub.digest);
  return bytes_equal(sum, multiple, POINT_BYTES) && p256_contains(sum);
}

/* y^2 = (x^2 + a) x + b. The cofactor is 1, and no coordinates stand for the point at infinity. */
BOOL p256_contains(const BYTE *element) {
  const BYTE *x = element;
  const BYTE *y = element + COORDINATE_BYTES;
  BYTE *slope = pub.as.element[2];
  BYTE *right = slope + COORDINATE_BYTES;
  BYTE *left = right + COORDINATE_BYTES;

  if (!bytes_below(x, p256.p, COORDINATE_BYTES) || !bytes_below(y, p256.p, COORDINATE_BYTES)) {
    return FALSE;
  }
  field_multiply_add(slope, x, x, p256.a, p256.p);
  field_multiply_add(right, slope, x, p256.b, p256.p);
  field_multiply_add(left, y, y, zeros, p256.p);
  return bytes_equal(left, right, COORDINATE_BYTES);
}

static void load_point(BYTE *operand, const BYTE *point) {
  operand[0] = UNCOMPRESSED;
  copy(operand + 1, point, POINT_BYTES);
}

void p256_power(BYTE *out, const BYTE *base, const BYTE *scalar) {
  Operands *operands = OPERANDS;

  load_point(operands->left, base);
  operands->right[0] = 0;
  copy(operands->right + 1, scalar, SCALAR_BYTES);
  platform_multiply_point(operands->result, &p256.format, operands->left, operands->right);
  copy(out, operands->result + 1, POINT_BYTES);
}

void p256_multiply(BYTE *product, const BYTE *factor) {
  Operands *operands = OPERANDS;

  load_point(operands->left, product);
  load_point(operands->right, factor);
  platform_add_points(operands->result, &p256.format, operands->left, operands->right);
  copy(product, operands->result + 1, POINT_BYTES);
}

#endif
