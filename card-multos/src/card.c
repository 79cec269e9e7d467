#include "card.h"

#include "allocator.h"
#include "compound/compound.h"
#include "credential.h"
#include "keys.h"
#include "log.h"
#include "pin.h"
#include "reply.h"
#include "scheme.h"

#pragma melstatic

Card card;
BYTE master_secret[SCALAR_BYTES];

#define FEATURES                                                                                   \
  (WITH_PREPARED * FEATURE_PREPARED | WITH_OPERATOR * (FEATURE_OPERATOR | FEATURE_CARD_SECRETS) |  \
   WITH_LOG * FEATURE_LOG | FEATURE_TRACES)

#ifdef VEILCARD_UNPROTECTED
#define ROUTES ROUTE_UNPROTECTED
#else
#define ROUTES 0
#endif

Status command_describe(void) {
  BYTE *reply = pub.as.data;

  reply[0] = PROTOCOL_VERSION;
  reply[1] = PLATFORM_MULTOS;
  reply[2] = card.state;
  reply[3] = card.schemes;
  reply[4] = FEATURES;
  reply[5] = ROUTES;
  reply[6] = card.proofs;
  reply_ready(7);
  return SW_OK;
}

static void test_chip(Card *tested) {
  tested->schemes = scheme_self_test();
  tested->proofs = compound_self_test(tested->schemes);
}

Status command_self_test(void) {
  Card tested;

  tested.state = STATE_BLANK;
  test_chip(&tested);
  if (card.state == STATE_BLANK) {
    store(&card, &tested, sizeof card);
  }
  pub.as.data[0] = tested.schemes & card.schemes;
  pub.as.data[1] = ROUTES;
  reply_ready(2);
  return SW_OK;
}

/* All that it writes before the state means nothing on a blank card, so it can be run again. */
Status command_personalise(void) {
  BYTE *pins = session.work.queue;
  Card personalised;

  if (!pin_well_formed(pub.as.data) || !pin_well_formed(pub.as.data + PIN_BYTES)) {
    return SW_BAD_VALUE;
  }
  personalised.state = STATE_OPEN + APDU_P2;
  if (personalised.state == STATE_OPERATOR &&
      (session.keys & KEYS_OF_OPERATOR) != KEYS_OF_OPERATOR) {
    return WITH_OPERATOR ? SW_WRONG_STATE : SW_UNSUPPORTED;
  }
  copy(pins, pub.as.data, 2 * PIN_BYTES);
  test_chip(&personalised);
  if (personalised.schemes == 0) {
    return SW_CHIP_FAILED;
  }

  pin_set(PIN_USER, pins);
  pin_set(PIN_ADMIN, pins + PIN_BYTES);
  bytes_random(pub.digest, SCALAR_BYTES);
  pub.digest[0] &= SECRET_TOP_BITS;
  store_digest(master_secret);
  keys_personalise();
  store(&card, &personalised, sizeof card);
  session.channel.role = ROLE_NONE; /* the reply is the channel's last */
  return SW_OK;
}

Status command_status(void) {
  BYTE *reply = pub.as.data;

#if WITH_OPERATOR
  if (APDU_P2 != 0) {
    return APDU_P2 == 1 ? keys_report_operator() : keys_report_loss_code();
  }
#endif
  /* A page has 256 bytes, so a count of pages is the third of a size's four bytes. */
  block_clear(8, pub.as.data);
  reply[2] = POOL_PAGES;
  reply[6] = allocator_free_pages();
  PUT_WORD(reply + 8, sizeof pub + sizeof session);
  reply[10] = SLOTS;
  reply[11] = pin_tries_left(PIN_USER);
  reply[12] = pin_tries_left(PIN_ADMIN);
  reply[13] = (BYTE)(log_is_on() | keys_loss_code_is_set() << 1);
  reply_ready(14);
  return SW_OK;
}
