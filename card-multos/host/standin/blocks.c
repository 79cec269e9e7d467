/* MEL's instructions on blocks of bytes. The macros have bounded each length but compare's. */
#include "standin.h"

/* Arithmetic, logic and shifts cost this much more per byte than copying, in the price list. */
#define ARITHMETIC_FACTOR 4

void standinCompare(WORD length, const BYTE *a, const BYTE *b, BYTE *result) {
  PRIMITIVE();
  int order = memcmp(standinRead(a, length).bytes, standinRead(b, length).bytes, length);
  BYTE flags = order < 0 ? 8 : order == 0;
  standinCharge(TERM_block_op_byte, length);
  standinWrite(result, &flags, 1, true);
}

void standinTestZero(WORD length, const BYTE *block, BYTE *isZero) {
  PRIMITIVE();
  static const BYTE zeros[STANDIN_MAX_OPERAND];
  BYTE flag = memcmp(standinRead(block, length).bytes, zeros, length) == 0;
  standinCharge(TERM_block_op_byte, length);
  standinWrite(isZero, &flag, 1, true);
}

static void combine(int operation, WORD length, StandinBytes a, StandinBytes b, BYTE *result) {
  BYTE value[STANDIN_MAX_OPERAND];
  unsigned carry = operation == STANDIN_SUBTRACT; /* a - b = a + ~b + 1 */
  for (WORD i = length; i-- > 0; carry >>= 8) {
    BYTE x = a.bytes[i], y = b.bytes[i];
    if (operation == STANDIN_ADD || operation == STANDIN_SUBTRACT) {
      carry += (unsigned)x + (operation == STANDIN_ADD ? y : (BYTE)~y);
      value[i] = (BYTE)carry;
    } else {
      value[i] = operation == STANDIN_XOR ? x ^ y : operation == STANDIN_AND ? x & y : x | y;
    }
  }
  standinCharge(TERM_block_op_byte, ARITHMETIC_FACTOR * length);
  standinWrite(result, value, length, false);
}

void standinBinary(int operation, WORD length, const BYTE *a, const BYTE *b, BYTE *result) {
  PRIMITIVE();
  combine(operation, length, standinRead(a, length), standinRead(b, length), result);
}

void standinUnary(int operation, WORD length, BYTE *block) {
  PRIMITIVE();
  BYTE constant[STANDIN_MAX_OPERAND] = {0};
  if (operation == STANDIN_CLEAR) {
    standinCharge(TERM_block_op_byte, length);
    standinWrite(block, constant, length, false);
    return;
  }
  constant[length - 1] = 1;
  combine(operation == STANDIN_INCREMENT ? STANDIN_ADD : STANDIN_SUBTRACT, length,
          standinRead(block, length), (StandinBytes){constant, length}, block);
}

static unsigned byteOrZero(StandinBytes block, int index) {
  return index >= 0 && (size_t)index < block.length ? block.bytes[index] : 0;
}

void standinShift(BOOL left, WORD length, WORD bits, const BYTE *source, BYTE *target) {
  PRIMITIVE();
  StandinBytes block = standinRead(source, length);
  BYTE value[STANDIN_MAX_OPERAND];
  int bytes = bits / 8, rest = bits % 8;
  for (int i = 0; i < (int)length; i++) {
    int high = left ? i + bytes : i - bytes - 1;
    unsigned pair = byteOrZero(block, high) << 8 | byteOrZero(block, high + 1);
    value[i] = (BYTE)(pair >> (left ? 8 - rest : rest));
  }
  standinCharge(TERM_block_op_byte, ARITHMETIC_FACTOR * length);
  standinWrite(target, value, length, false);
}

void standinMultiply(WORD length, const BYTE *a, const BYTE *b, BYTE *product) {
  PRIMITIVE();
  StandinBytes operands[] = {standinRead(a, length), standinRead(b, length)};
  BYTE value[STANDIN_MAX_OPERAND];
  driverCompute(STANDIN_PRODUCT, operands, 2, value, 2U * length);
  standinCharge(TERM_int_multiply_call, 1);
  standinCharge(TERM_int_multiply_byte2, (uint32_t)length * length);
  standinWrite(product, value, 2U * length, false);
}

void standinDivide(WORD length, const BYTE *a, const BYTE *b, BYTE *quotient, BYTE *remainder) {
  PRIMITIVE();
  StandinBytes operands[] = {standinRead(a, length), standinRead(b, length)};
  BYTE whole[STANDIN_MAX_OPERAND], rest[STANDIN_MAX_OPERAND];
  driverCompute(STANDIN_QUOTIENT, operands, 2, whole, length);
  driverCompute(STANDIN_REMAINDER, operands, 2, rest, length);
  standinCharge(TERM_int_multiply_call, 1);
  standinCharge(TERM_int_divide_byte2, (uint32_t)length * length);
  standinWrite(remainder, rest, length, false);
  standinWrite(quotient, whole, length, false);
}
