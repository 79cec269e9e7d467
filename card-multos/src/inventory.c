#include "inventory.h"

#include "credential.h"
#include "reply.h"
#include "scheme.h"

typedef struct {
  BYTE tokens[2];
  struct {
    BYTE mask[2];
    BYTE count[2];
  } shelves[SHELVES];
} Listing;

static void list_entry(void) {
  const Slot *slot = CURRENT_SLOT;
  const BYTE *definition = pool_pages[slot->roots.pages];
  Listing *listing = (Listing *)pub.as.data;
  BYTE token_pages = SCHEME(token_pages());
  BYTE prepared = 0;
  BYTE shelf;

  /* A count is below the number of pages, so its high byte stays 0. */
  block_clear(sizeof(Listing), pub.as.data);
  for (shelf = 0; shelf != SHELVES; shelf++) {
    BYTE pages = pool_length(slot->roots.shelves[shelf]);

    if (pages != 0) {
      BYTE count = pages / (SCHEME(prepared_pages(GET_WORD(slot->masks[shelf]))) + token_pages);

      copy(listing->shelves[shelf].mask, slot->masks[shelf], 2);
      listing->shelves[shelf].count[1] = count;
      prepared += count;
    }
  }
  if (token_pages != 0) {
    listing->tokens[1] = prepared + pool_length(slot->roots.tokens) / token_pages;
  }
  reply_ready(sizeof(Listing));
  reply_span(definition + 1, definition[0], SOURCE_NONE);
}

Status command_list(void) {
  BYTE slot = pub.as.data[0];

  if (session.length != 1) {
    return SW_WRONG_LENGTH;
  }
  if (slot >= SLOTS) {
    return SW_BAD_VALUE;
  }
  if (slots[slot].roots.pages != NO_PAGE) {
    credential_open(slot);
    if (APDU_P2 == 0) {
      list_entry();
    } else {
      session.showing.disclosed = MASK_ALL(CURRENT_TYPE->count);
      credential_queue_values();
    }
  }
  return SW_OK;
}

Status command_remove(void) {
  BYTE slot;

  if (session.length != HASH_BYTES) {
    return SW_WRONG_LENGTH;
  }
  slot = credential_find(pub.as.data);
  if (slot == NO_SLOT) {
    return SW_NO_CREDENTIAL;
  }
  credential_replace(slot, (const Slot *)zeros);
  return SW_OK;
}
