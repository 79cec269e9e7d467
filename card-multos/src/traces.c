#include "traces.h"

#include "bytes.h"
#include "introduction.h"
#include "reply.h"

#define LISTED_KEYS 16
#define FULL 0xFFFFU

/* By the SLE78's price list, a protected power with this long an exponent takes just over 2 s. */
#define TOLL_EXPONENT_BYTES 216

/* As STATUS 3 sends it. The count of keys goes on past those that are listed. */
typedef struct {
  BYTE counters[TRACE_COUNTERS][2];
  BYTE keys[LISTED_KEYS][HASH_BYTES];
} Traces;

#pragma melstatic

static Traces traces;

void traces_count(BYTE counter) {
  WORD count = GET_WORD(traces.counters[counter]);

  count += count != FULL;
  PUT_WORD(session.block, count);
  store(traces.counters[counter], session.block, 2);
}

#if WITH_OPERATOR

static BOOL last_guess_was_wrong;

/*
 * Both writes come first. So a reader that cuts the power still owes the work, and cannot even see
 * whether it is owed without being counted.
 */
void traces_guess(void) {
  BOOL toll_is_due = last_guess_was_wrong;
  BYTE *number = pub.as.element[2];

  traces_count(TRACE_GUESSES);
  store_byte(&last_guess_was_wrong, TRUE);
  if (toll_is_due) {
    copy(number, exchange_prime, ELEMENT_BYTES);
    number[0] = 0;
    power_secret(number, number, exchange_prime, TOLL_EXPONENT_BYTES, exchange_prime,
                 ELEMENT_BYTES);
  }
}

void traces_visit(BYTE counter) {
  traces_count(counter);
  store_byte(&last_guess_was_wrong, FALSE);
}

#endif

static BYTE listed_keys(void) {
  WORD count = GET_WORD(traces.counters[TRACE_KEYS]);

  return (BYTE)(count < LISTED_KEYS ? count : LISTED_KEYS);
}

#if WITH_IDEMIX

void traces_add_key(const BYTE *fingerprint) {
  BYTE listed = listed_keys();
  BYTE i;

  for (i = 0; i != listed; i++) {
    if (bytes_equal(traces.keys[i], fingerprint, HASH_BYTES)) {
      return;
    }
  }
  if (listed != LISTED_KEYS) {
    store_draft(traces.keys[listed], fingerprint, HASH_BYTES);
  }
  traces_count(TRACE_KEYS);
}

#endif

Status traces_report(void) {
  return reply_with((const BYTE *)&traces, sizeof traces.counters + listed_keys() * HASH_BYTES,
                    reply_end);
}
