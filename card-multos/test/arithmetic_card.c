/* Takes the place of main.c, and lets CardArithmeticTest.java call the card's arithmetic. */
#include "bytes.h"
#include "number.h"
#include "uprove/scalar.h"

#pragma attribute("aid", "F0 00 00 00 01")

#pragma melsession

/* Operands and results, which the test writes and reads at the offset in P1 P2. */
static struct {
  BYTE sum[LONG_BYTES], x[LONG_BYTES];
  BYTE a[SCALAR_BYTES], b[SCALAR_BYTES], c[SCALAR_BYTES], prime[SCALAR_BYTES];
} numbers;

static void calculate(BYTE operation, WORD parameter) {
  session.credential.scheme = (BYTE)parameter;
  switch (operation) {
  case 0:
    number_start_products();
    number_add_product(numbers.sum + parameter, numbers.a, numbers.b);
    break;
  case 1:
    number_add_multiple(numbers.sum + LONG_BYTES, numbers.x + LONG_BYTES, parameter, numbers.a);
    break;
  case 2:
    number_invert(numbers.sum + LONG_BYTES, parameter);
    break;
  case 3:
    numbers.sum[LONG_BYTES - 1] = number_divisible_by_3(numbers.x, parameter);
    break;
  case 4:
    field_multiply_add(numbers.sum + LONG_BYTES - SCALAR_BYTES, numbers.a, numbers.b, numbers.c,
                       numbers.prime);
    break;
  case 5:
    scalar_negate(numbers.sum + LONG_BYTES - SCALAR_BYTES, numbers.a);
    break;
  case 6:
    scalar_invert(numbers.sum + LONG_BYTES - SCALAR_BYTES, numbers.a);
    break;
  case 7:
    numbers.sum[LONG_BYTES - 1] = (BYTE)bytes_leading_zeros(numbers.x, parameter);
    break;
  default:
    numbers.sum[LONG_BYTES - 1] = MASK_COUNT(parameter);
    numbers.sum[LONG_BYTES - 2] = MASK_FIRST(parameter);
  }
}

void main(void) {
  WORD length = apdu_receive();
  WORD replied = 0;

  if (APDU_INS == 0x02) {
    copy((BYTE *)&numbers + multosP1P2, &pub, length);
  } else if (APDU_INS == 0x04) {
    replied = pub.as.data[0];
    copy(&pub, (BYTE *)&numbers + multosP1P2, replied);
  } else {
    calculate(pub.as.data[0], multosP1P2);
  }
  clear(pub.as.data + replied, ZERO_BYTES - replied);
  clear(pub.as.data + ZERO_BYTES, sizeof pub - ZERO_BYTES);
  apdu_exit(SW_OK, replied);
}
