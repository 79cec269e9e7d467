#include "stock.h"

#include "allocator.h"
#include "scheme.h"

/* Two pages of a prepared showing, so that a tap need not walk to them. */
typedef struct {
  BYTE token;
  BYTE last;
} Shortcuts;

#pragma melstatic

/* By the showing's first page. */
static Shortcuts shortcuts[1 + POOL_PAGES];

BOOL stock_has_token(void) {
  const Roots *roots = &CURRENT_SLOT->roots;
  const BYTE *shelves = roots->shelves;

  return (roots->tokens | shelves[0] | shelves[1] | shelves[2] | shelves[3]) != NO_PAGE;
}

/* The shelves follow the tokens among the roots. It takes the same steps whichever it picks. */
BOOL stock_pick_token(Item *item) {
  BYTE *tokens = &CURRENT_SLOT->roots.tokens;
  BYTE *root = tokens;
  BYTE count = SHELVES;
  BOOL shelved;

  item->root = 0;
  item->first = NO_PAGE;
  if (!SCHEME_USES_TOKENS) {
    return TRUE;
  }
  do {
    root += *root == NO_PAGE;
  } while (--count != 0);
  shelved = root != tokens;
  item->root = root;
  item->first = (BYTE)(*root + shelved * (shortcuts[*root].token - *root));
  item->last = pool_skip(item->first, SCHEME(token_pages()) - 1);
  return *root != NO_PAGE;
}

#if WITH_PREPARED

BYTE stock_shelf_for(WORD mask) {
  const Slot *slot = CURRENT_SLOT;
  BYTE found = NO_SHELF;
  BYTE shelf = SHELVES;

  while (shelf-- != 0) {
    if (SHELF_MASK(slot, shelf) == mask) {
      return shelf;
    }
    if (slot->roots.shelves[shelf] == NO_PAGE) {
      found = shelf;
    }
  }
  return found;
}

/* If no label matches, the root ends up at the last shelf. */
BOOL stock_pick_showing(Item *item, WORD mask) {
  const BYTE *label = CURRENT_SLOT->labels[0];
  const BYTE *end = label + sizeof CURRENT_SLOT->labels;
  BYTE *root = &CURRENT_SLOT->roots.tokens; /* which lies just before the shelves */
  BOOL unseen = TRUE;

  mask |= 1;
  do {
    root += unseen;
    unseen &= GET_WORD(label) != mask;
  } while ((label += 2) != end);
  item->root = root;
  item->first = *root;
  item->last = shortcuts[*root].last;
  return (unseen ^ 1) & (*root != NO_PAGE);
}

/* Takes the item off its chain and links it to another. These two writes need a transaction. */
static void move_item(const Item *item, BYTE successor) {
  STOCK_SPEND(*item);
  if (item->root) {
    store_byte(pool_links + item->last, successor);
  }
}

BOOL stock_prepare(WORD mask) {
  BYTE shelf = stock_shelf_for(mask);
  BYTE *root = CURRENT_SLOT->roots.shelves + shelf;
  BYTE count = SCHEME(prepared_pages(mask));
  Shortcuts shortcut;
  BYTE label[2];
  BYTE pages;
  Item token;

  if (shelf == NO_SHELF) {
    return FALSE;
  }
  stock_pick_token(&token);
  pages = allocator_take(count, token.root ? token.first : *root);
  if (pages == NO_PAGE) {
    return FALSE;
  }
  SCHEME_DO(prepare(pages, token.first, mask));
  shortcut.token = token.first;
  shortcut.last = token.root ? token.last : pool_skip(pages, count - 1);
  store_draft(shortcuts + pages, &shortcut, sizeof shortcut);
  PUT_WORD(label, mask | 1);

  transaction_begin();
  if (*root == NO_PAGE) {
    store(CURRENT_SLOT->labels[shelf], label, sizeof label);
  }
  move_item(&token, *root);
  store_byte(root, pages);
  transaction_commit();
  return TRUE;
}

#endif
