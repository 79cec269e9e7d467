/*
 * An application of its own that repeats one operation of the price list at a time, so that a
 * terminal can time it. It holds no secret. docs/calibration.md describes its commands.
 */
#include "platform.h"

#include <melasm.h>

#pragma attribute("aid", "F0 56 45 49 4C 43 41 4C 01")

#define INS_REPEAT 0x02
#define INS_LOAD 0x04
#define INS_SEND 0x06

#define SW_DONE 0x9000
#define SW_MALFORMED 0x6A80
#define SW_LACKING 0x6A81
#define SW_NO_SUCH_INSTRUCTION 0x6D00

#define PRIMITIVE_POINT_SUM 0xD0
#define PRIMITIVE_POINT_MULTIPLE 0xD4

#define LONGEST 256
#define SHORT_FACTOR 2
#define LONG_FACTOR 64
#define DOMAIN_LENGTH 195
#define POINT_LENGTH 65

enum {
  COUNT,
  COPY,
  STORE,
  MULTIPLY_SHORT,
  MULTIPLY_LONG,
  DIVIDE,
  HASH,
  ENCRYPT,
  DRAW,
  MODULAR_PRODUCT,
  REDUCE,
  PUBLIC_POWER,
  SECRET_POWER,
  POINT_SUM,
  POINT_MULTIPLE
};

#pragma melpublic

static BYTE apdu[LONGEST];

#pragma melsession

static BYTE input[LONGEST];
static BYTE output[LONGEST];

#pragma melstatic

/* Public numbers from the terminal. */
static union {
  BYTE bytes[400];
  struct {
    BYTE modulus[LONGEST + 1], exponent[LONG_FACTOR];
  } ring;
  struct {
    BYTE domain[DOMAIN_LENGTH], point[POINT_LENGTH], other[POINT_LENGTH], scalar[33];
  } curve;
} operands;

static BYTE stored[LONGEST];

static void on_curve(BYTE operation) {
  __push(operands.curve.domain);
  __push(operands.curve.point);
  if (operation == POINT_SUM) {
    __push(operands.curve.other);
    __push(output);
    __code(PRIM, PRIMITIVE_POINT_SUM);
  } else {
    __push(operands.curve.scalar);
    __push(output);
    __code(PRIM, PRIMITIVE_POINT_MULTIPLE);
  }
}

/* A chip may skip a write that changes nothing, so `turn` picks one of two sources. */
static void perform(BYTE operation, WORD size, WORD exponent_length, WORD turn) {
  switch (operation) {
  case COUNT:
    output[0] = (BYTE)(input[turn] + output[turn]);
    break;
  case COPY:
    copy(output, input, size);
    break;
  case STORE:
    store(stored, operands.bytes + turn, size);
    break;
  case MULTIPLY_SHORT:
    block_multiply(SHORT_FACTOR, output, input, operands.bytes);
    break;
  case MULTIPLY_LONG:
    block_multiply(LONG_FACTOR, output, input, operands.bytes);
    break;
  case DIVIDE:
    block_divide(LONG_FACTOR, output, apdu, operands.bytes, input);
    break;
  case HASH:
    sha256(output, input, size);
    break;
  case ENCRYPT:
    aes_encrypt(output, size, input, operands.bytes);
    break;
  case DRAW:
    random_block(output);
    break;
  case MODULAR_PRODUCT:
    modular_multiply(output, input, operands.ring.modulus, size);
    break;
  case REDUCE:
    copy(output, operands.bytes + 1, LONGEST);
    modular_reduce(output, LONGEST, operands.ring.modulus, size);
    break;
  case PUBLIC_POWER:
    power_public(output, input, operands.ring.exponent, exponent_length, operands.ring.modulus,
                 size);
    break;
  case SECRET_POWER:
    power_secret(output, input, operands.ring.exponent, exponent_length, operands.ring.modulus,
                 size);
    break;
  default:
    on_curve(operation);
  }
}

/* Calling a primitive that the chip lacks would leave it mute. */
static BOOL chip_has(BYTE operation) {
  if (operation == POINT_SUM) {
    multosQueryPrimitive(0, PRIMITIVE_POINT_SUM, output);
  } else if (operation == POINT_MULTIPLE) {
    multosQueryPrimitive(0, PRIMITIVE_POINT_MULTIPLE, output);
  } else {
    return operation < POINT_SUM;
  }
  return output[0] != 0;
}

/* Whatever comes before the loop also runs for a count of 0, and so cancels out. */
static WORD repeat(void) {
  WORD size = (WORD)((WORD)apdu[0] << 8 | apdu[1]);
  WORD count = (WORD)((WORD)apdu[2] << 8 | apdu[3]);

  if (size > LONGEST || APDU_P2 > LONG_FACTOR) {
    return SW_MALFORMED;
  }
  if (!chip_has(APDU_P1)) {
    return SW_LACKING;
  }
  /* Both numbers are as long as any modulus, and below it. */
  copy(input, operands.bytes, LONGEST);
  input[0] = 1;
  copy(output, input, LONGEST);
  for (; count > 0; count--) {
    perform(APDU_P1, size, APDU_P2, count & 1);
  }
  return SW_DONE;
}

static WORD load(WORD offset, WORD length) {
  if (length == 0 || offset > sizeof operands - length) {
    return SW_MALFORMED;
  }
  store_draft(operands.bytes + offset, apdu, length);
  return SW_DONE;
}

void main(void) {
  WORD parameters = (WORD)((WORD)APDU_P1 << 8 | APDU_P2);
  WORD status = SW_NO_SUCH_INSTRUCTION;
  WORD replied = 0;

  if (APDU_INS == INS_SEND) {
    apdu_receive_nothing();
    replied = parameters <= LONGEST ? parameters : 0;
    status = replied != 0 ? SW_DONE : SW_MALFORMED;
  } else if (APDU_INS == INS_LOAD) {
    status = load(parameters, apdu_receive());
  } else if (APDU_INS == INS_REPEAT) {
    status = apdu_receive() == 4 ? repeat() : SW_MALFORMED;
  }
  block_clear(LONGEST / 2, apdu);
  block_clear(LONGEST / 2, apdu + LONGEST / 2);
  apdu_exit(status, replied);
}
