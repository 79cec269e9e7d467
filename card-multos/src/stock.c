#include "stock.h"

#include "scheme.h"

BYTE stock_find_shelf(WORD mask) {
  const Slot *slot = CURRENT_SLOT;
  BYTE shelf = 0;
  BYTE found = NO_SHELF;

  do {
    found -= (NO_SHELF - shelf) *
             ((GET_WORD(slot->masks[shelf]) == mask) & (slot->roots.shelves[shelf] != NO_PAGE));
  } while (++shelf != SHELVES);
  return found;
}

BOOL stock_has_token(void) {
  const Roots *roots = &CURRENT_SLOT->roots;
  const BYTE *shelves = roots->shelves;

  return (roots->tokens | shelves[0] | shelves[1] | shelves[2] | shelves[3]) != NO_PAGE;
}

void stock_pick_showing(Item *item, BYTE shelf) {
  Slot *slot = CURRENT_SLOT;
  BYTE pages = SCHEME(prepared_pages(GET_WORD(slot->masks[shelf]))) + SCHEME(token_pages());

  item->root = slot->roots.shelves + shelf;
  item->first = *item->root;
  item->last = pool_skip(item->first, pages - 1);
}

BOOL stock_pick_token(Item *item) {
  Slot *slot = CURRENT_SLOT;
  BYTE shelf = 0;

  item->root = 0;
  item->first = NO_PAGE;
  if (!SCHEME_USES_TOKENS) {
    return TRUE;
  }
  if (!stock_has_token()) {
    return FALSE;
  }
  if (slot->roots.tokens != NO_PAGE) {
    item->root = &slot->roots.tokens;
    item->first = *item->root;
  } else {
    while (slot->roots.shelves[shelf] == NO_PAGE) {
      shelf++;
    }
    item->root = slot->roots.shelves + shelf;
    item->first = pool_skip(*item->root, SCHEME(prepared_pages(GET_WORD(slot->masks[shelf]))));
  }
  item->last = pool_skip(item->first, SCHEME(token_pages()) - 1);
  return TRUE;
}

void stock_spend(const Item *item) {
  if (item->root) {
    store(item->root, pool_links + item->last, 1);
  }
}

#if WITH_PREPARED

void stock_move(const Item *item, BYTE successor) {
  if (item->root) {
    stock_spend(item);
    store_byte(pool_links + item->last, successor);
  }
}

#endif
