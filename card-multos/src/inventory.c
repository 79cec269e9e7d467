#include "inventory.h"

#include "credential.h"
#include "reply.h"
#include "scheme.h"
#include "stock.h"

typedef struct {
  BYTE tokens[2];
  struct {
    BYTE mask[2];
    BYTE count[2];
  } shelves[SHELVES];
} Listing;

static void list_entry(void) {
  const Slot *slot = CURRENT_SLOT;
  const BYTE *definition = DEFINITION_PAGE(slot->roots.pages);
  Listing *listing = (Listing *)pub.as.data;
  BYTE token_pages = SCHEME(token_pages());
  BYTE prepared = 0;
  BYTE shelf;

  /* A count is below the number of pages, so its high byte stays 0. */
  block_clear(sizeof(Listing), pub.as.data);
  for (shelf = 0; shelf != SHELVES; shelf++) {
    BYTE pages = pool_length(slot->roots.shelves[shelf]);

    if (pages != 0) {
      WORD mask = SHELF_MASK(slot, shelf);
      BYTE count = pages / (SCHEME(prepared_pages(mask)) + token_pages);

      PUT_WORD(listing->shelves[shelf].mask, mask);
      listing->shelves[shelf].count[1] = count;
      prepared += count;
    }
  }
  if (token_pages != 0) {
    listing->tokens[1] = prepared + pool_length(slot->roots.tokens) / token_pages;
  }
  reply_ready(sizeof(Listing));
  reply_with(definition + 1, definition[0], reply_end);
}

Status command_list(void) {
  Slot *slot;

  if (pub.as.data[0] >= SLOTS) {
    return SW_BAD_VALUE;
  }
  slot = slots + pub.as.data[0];
  if (!SLOT_IS_EMPTY(slot)) {
    credential_open(slot);
    if (APDU_P2 == 0) {
      list_entry();
    } else {
      session.showing.disclosed = MASK_ALL(CURRENT_TYPE->count);
      credential_send_values();
    }
  }
  return SW_OK;
}

Status command_remove(void) {
  Slot *slot;

  slot = credential_find(pub.as.data);
  if (SLOT_IS_EMPTY(slot)) {
    return SW_NO_CREDENTIAL;
  }
  credential_replace(slot, (const Slot *)zeros);
  return SW_OK;
}
