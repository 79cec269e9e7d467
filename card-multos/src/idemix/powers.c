#include "powers.h"

#if WITH_IDEMIX

void powers_multiply(BYTE *product, const BYTE *base, const BYTE *exponent, WORD length) {
  const BYTE *n = MODULUS;

  power_secret(pub.as.element[3], base, exponent, length, n, N_BYTES);
  modular_multiply(product, pub.as.element[3], n, N_BYTES);
}

void powers_of_s(BYTE *out, const BYTE *exponent, WORD length) {
  const BYTE *s = credential_key_element(ELEMENT_S);
  WORD low = N_BYTES - 1;

  power_secret(out, s, exponent + length - low, low, MODULUS, N_BYTES);
  powers_multiply(out, credential_key_element(ELEMENT_S_PRIME), exponent, length - low);
}

#endif
