#include "showing.h"

#include "entry.h"
#include "log.h"
#include "stock.h"

#define QUERY ((const Query *)pub.as.data)

BOOL showing_open(const BYTE *type_id) {
  Slot *slot = credential_find(type_id);

  if (SLOT_IS_EMPTY(slot)) {
    return FALSE;
  }
  CREDENTIAL_OPEN(slot);
  return (session.channel.role != ROLE_GATE) | (CURRENT_TYPE->gate[1] & 1);
}

Status showing_check_mask(WORD mask) {
  const Definition *type = CURRENT_TYPE;

  if (mask & ~MASK_ALL(type->count)) {
    return SW_BAD_VALUE;
  }
  if (mask & GET_WORD(type->guarded) && !(session.pins & PIN_USER)) {
    return SW_DENIED;
  }
  if (session.channel.role == ROLE_GATE && mask & ~GET_WORD(type->gate)) {
    return SW_DENIED;
  }
  return SW_OK;
}

/* Spends the item and logs the showing, both or neither. */
static void spend_and_log(const Item *item, WORD mask) {
  log_draft(CURRENT_DIRECTORY->type_id, mask, zeros);
  transaction_begin();
  log_publish();
  STOCK_SPEND(*item);
  transaction_commit();
}

/* A macro, as a call costs the chip more than this does with the log off. */
#define SPEND(item, mask)                                                                          \
  do {                                                                                             \
    if (log_is_on()) {                                                                             \
      spend_and_log(&(item), mask);                                                                \
    } else {                                                                                       \
      STOCK_SPEND(item);                                                                           \
    }                                                                                              \
  } while (0)

/* SHOW 1 needs U-Prove's Device, which this card lacks. No gate may ask for it. */
#define refuse_device_proof() (session.channel.role == ROLE_GATE ? SW_DENIED : SW_UNSUPPORTED)

/*
 * Stored masks are spent before they meet a challenge, or a reader that cuts the power could watch
 * them meet many. Fresh masks differ each time, and no byte leaves before the command ends. So
 * there the token is spent last, and a card that is pulled away while it computes loses nothing.
 */
Status command_show(void) {
  WORD mask = GET_WORD(QUERY->mask);
  Status status;
  Item item;

  if (session.channel.role == ROLE_GATE) {
    entry_note_show();
  }
  if ((session.length < sizeof(Query)) | APDU_P2) {
    return APDU_P2 ? refuse_device_proof() : SW_WRONG_LENGTH;
  }
  if (!showing_open(QUERY->type)) {
    return SW_NO_CREDENTIAL;
  }
  status = showing_check_mask(mask);
  if (status != SW_OK) {
    return status;
  }
  if (!SCHEME(take_challenge(pub.as.data + sizeof(Query), session.length - sizeof(Query)))) {
    return SW_WRONG_LENGTH;
  }
  if (stock_pick_showing(&item, mask)) {
    SPEND(item, mask);
    showing_answer_prepared(item.first, mask);
  } else if (stock_pick_token(&item)) {
    showing_answer_afresh(item.first, mask);
    SPEND(item, mask);
  } else {
    return SW_NO_TOKEN;
  }
  return SW_OK;
}

#if WITH_PREPARED

static Status discard_shelf(WORD mask) {
  Item top;

  if (SCHEME_USES_TOKENS) {
    return SW_WRONG_STATE;
  }
  if (stock_pick_showing(&top, mask)) {
    store_byte(top.root, NO_PAGE);
  }
  return SW_OK;
}

static Status add_to_shelf(WORD mask) {
  if (SCHEME_USES_TOKENS && CURRENT_SLOT->roots.tokens == NO_PAGE) {
    return SW_NO_TOKEN;
  }
  return stock_prepare(mask) ? SW_OK : SW_NO_ROOM;
}

Status command_prepare(void) {
  WORD mask = GET_WORD(QUERY->mask);

  if (!showing_open(QUERY->type)) {
    return SW_NO_CREDENTIAL;
  }
  if (mask & ~MASK_ALL(CURRENT_TYPE->count)) {
    return SW_BAD_VALUE;
  }
  return APDU_P2 == 0 ? add_to_shelf(mask) : discard_shelf(mask);
}

#endif
