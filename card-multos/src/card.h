/* The card's life cycle, and what it tells about itself. */
#ifndef CARD_H
#define CARD_H

#include "memory.h"

typedef struct {
  BYTE state;
  BYTE schemes; /* that passed the self-test */
  BYTE proofs;  /* likewise */
} Card;

extern Card card;

/* Drawn once. See idemix/secret.h. */
#define SECRET_TOP_BITS 0x7F /* a secret has 255 bits, as gabi draws it */
extern BYTE master_secret[SCALAR_BYTES];

Status command_describe(void);
Status command_self_test(void);
Status command_personalise(void);
Status command_status(void);

#endif
