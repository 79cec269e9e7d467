/* The two PINs. `which` is PIN_USER or PIN_ADMIN. */
#ifndef PIN_H
#define PIN_H

#include "bytes.h"

#define PIN_BYTES SECRET_BYTES

/* Whether it is 4 to 8 digits, padded with FF. */
BOOL pin_well_formed(const BYTE *pin);

/* Sets a PIN and restores its tries, in one write. */
void pin_set(BYTE which, const BYTE *pin);

BYTE pin_tries_left(BYTE which);

const BYTE *pin_digits(BYTE which);

/* Spends a try, and then compares the start of the command with what that PIN should give. */
Status pin_attempt(BYTE which, const BYTE *expected);

Status command_verify(void);
Status command_change_pin(void);
Status command_unblock(void);

#endif
