#include "showing.h"

#include "allocator.h"
#include "log.h"
#include "scheme.h"
#include "stock.h"

#define QUERY ((const Query *)pub.as.data)

BOOL showing_open(const BYTE *type_id) {
  BYTE slot = credential_find(type_id);

  if (slot == NO_SLOT) {
    return FALSE;
  }
  credential_open(slot);
  return (session.channel.role != ROLE_GATE) | (CURRENT_TYPE->gate[1] & 1);
}

Status showing_check_mask(WORD mask) {
  const Definition *type = CURRENT_TYPE;
  WORD forbidden = 0;

  if (mask & ~MASK_ALL(type->count)) {
    return SW_BAD_VALUE;
  }
  if (session.channel.role == ROLE_GATE) {
    forbidden = (WORD)~GET_WORD(type->gate);
  } else if (!(session.pins & PIN_USER)) {
    forbidden = GET_WORD(type->guarded);
  }
  return mask & forbidden ? SW_DENIED : SW_OK;
}

void showing_answer(BYTE pages, WORD mask, BOOL prepared) {
  session.showing.disclosed = mask;
  session.showing.prepared = prepared;
  SCHEME(show(pages, mask));
}

/*
 * No byte leaves before the command ends, so the showing is spent last: a card that is pulled away
 * while it computes loses nothing.
 */
Status command_show(void) {
  WORD mask = GET_WORD(QUERY->mask);
  Status status;
  BYTE shelf;
  Item item;

  if (session.length < sizeof(Query)) {
    return SW_WRONG_LENGTH;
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
  shelf = stock_find_shelf(mask);
  if (shelf != NO_SHELF) {
    stock_pick_showing(&item, shelf);
  } else if (!stock_pick_token(&item)) {
    return SW_NO_TOKEN;
  }

  showing_answer(item.first, mask, shelf != NO_SHELF);
  if (log_is_on()) {
    log_draft(mask, zeros);
    transaction_begin();
    log_publish();
    stock_spend(&item);
    transaction_commit();
  } else {
    stock_spend(&item);
  }
  return SW_OK;
}

#if WITH_PREPARED

static Status discard_shelf(BYTE shelf) {
  if (SCHEME_USES_TOKENS) {
    return SW_WRONG_STATE;
  }
  if (shelf != NO_SHELF) {
    store_byte(CURRENT_SLOT->roots.shelves + shelf, NO_PAGE);
  }
  return SW_OK;
}

static BYTE empty_shelf(void) {
  BYTE shelf = 0;

  while (shelf != SHELVES && CURRENT_SLOT->roots.shelves[shelf] != NO_PAGE) {
    shelf++;
  }
  return shelf;
}

static Status add_to_shelf(BYTE shelf, WORD mask) {
  Slot *slot = CURRENT_SLOT;
  BYTE top;
  BYTE pages;
  Item token;

  if (SCHEME_USES_TOKENS && slot->roots.tokens == NO_PAGE) {
    return SW_NO_TOKEN;
  }
  if (shelf == NO_SHELF && (shelf = empty_shelf()) == NO_SHELF) {
    return SW_NO_ROOM;
  }
  top = slot->roots.shelves[shelf];
  stock_pick_token(&token);
  pages = allocator_take(SCHEME(prepared_pages(mask)), token.root ? token.first : top, FALSE);
  if (pages == NO_PAGE) {
    return SW_NO_ROOM;
  }

  if (top == NO_PAGE) {
    store_draft(slot->masks[shelf], QUERY->mask, 2);
  }
  SCHEME(prepare(pages, token.first, mask));
  transaction_begin();
  stock_move(&token, top);
  store_byte(slot->roots.shelves + shelf, pages);
  transaction_commit();
  return SW_OK;
}

Status command_prepare(void) {
  WORD mask = GET_WORD(QUERY->mask);
  BYTE shelf;

  if (session.length != sizeof(Query)) {
    return SW_WRONG_LENGTH;
  }
  if (!showing_open(QUERY->type)) {
    return SW_NO_CREDENTIAL;
  }
  if (mask & ~MASK_ALL(CURRENT_TYPE->count)) {
    return SW_BAD_VALUE;
  }
  shelf = stock_find_shelf(mask);
  return APDU_P2 == 0 ? add_to_shelf(shelf, mask) : discard_shelf(shelf);
}

#endif
