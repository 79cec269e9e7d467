#include "pin.h"

#include "log.h"

#define USER_TRIES 3
#define ADMIN_TRIES 5
#define FEWEST_DIGITS 4

typedef struct {
  BYTE tries_used;
  BYTE digits[PIN_BYTES];
} Pin;

#pragma melstatic

static Pin stored_pins[2];

/* Takes the same steps for a PIN of any length. */
BOOL pin_well_formed(const BYTE *pin) {
  BOOL good = TRUE;
  BOOL padded = FALSE;
  BYTE i = 0;

  do {
    BOOL digit = (BYTE)(pin[i] - '0') < 10;
    BOOL padding = (pin[i] == 0xFF) & (i >= FEWEST_DIGITS);

    good &= padding | (digit & (padded ^ 1));
    padded |= padding;
  } while (++i != PIN_BYTES);
  return good;
}

void pin_set(BYTE which, const BYTE *pin) {
  Pin fresh;

  fresh.tries_used = 0;
  copy(fresh.digits, pin, PIN_BYTES);
  store(stored_pins + which - 1, &fresh, sizeof fresh);
}

BYTE pin_tries_left(BYTE which) {
  return (BYTE)((which == PIN_USER ? USER_TRIES : ADMIN_TRIES) - stored_pins[which - 1].tries_used);
}

const BYTE *pin_digits(BYTE which) {
  return stored_pins[which - 1].digits;
}

/* The try is spent before the comparison, so cutting the power at a telling moment wins nothing. */
Status pin_attempt(BYTE which, const BYTE *expected) {
  Pin *pin = stored_pins + which - 1;

  if (pin_tries_left(which) == 0) {
    return SW_PIN_BLOCKED;
  }
  session.pins &= (BYTE)~which;
  store_byte(&pin->tries_used, pin->tries_used + 1);
  if (!secrets_equal(pub.as.data, expected)) {
    return SW_WRONG_PIN | pin_tries_left(which);
  }
  store_byte(&pin->tries_used, 0);
  session.pins |= which;
  return SW_OK;
}

/* Checks a command of one or two PINs, and tries the first. */
static Status try_pin(BYTE which) {
  if (!pin_well_formed(pub.as.data) || !pin_well_formed(pub.as.data + session.length - PIN_BYTES)) {
    return SW_BAD_VALUE;
  }
  return pin_attempt(which, pin_digits(which));
}

Status command_verify(void) {
  return try_pin(APDU_P2);
}

Status command_change_pin(void) {
  Status status = try_pin(APDU_P2);

  if (status == SW_OK) {
    pin_set(APDU_P2, pub.as.data + PIN_BYTES);
  }
  return status;
}

/* Whoever unblocks knows the new user PIN, so the log must go with the old one. */
Status command_unblock(void) {
  Status status = try_pin(PIN_ADMIN);

  if (status == SW_OK) {
    transaction_begin();
    log_turn_off();
    pin_set(PIN_USER, pub.as.data + PIN_BYTES);
    transaction_commit();
    log_wipe();
    session.pins = PIN_ADMIN;
  }
  return status;
}
