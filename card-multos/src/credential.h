/*
 * The card's credentials. A slot holds the roots of one, and its chain of pages holds:
 *
 *   first page    a directory, and the first scalars
 *   second page   the definition's length, and the definition
 *   next pages    the scheme's own data
 *   last pages    the other scalars, and each lv(value), none of which straddles two pages
 *
 * A showing reaches everything through the directory, so its steps depend neither on where the
 * pages lie nor on the lengths of hidden values.
 */
#ifndef CREDENTIAL_H
#define CREDENTIAL_H

#include "bytes.h"
#include "pool.h"

#define SLOTS 8
#define SHELVES 4

typedef struct {
  BYTE pages; /* NO_PAGE in an empty slot, whose other roots are too */
  BYTE key;
  BYTE tokens; /* a stack, as one chain */
  BYTE shelves[SHELVES];
} Roots;

struct Slot {
  Roots roots;
  BYTE labels[SHELVES][2]; /* see stock.h */
  BYTE batch[BATCH_BYTES];
  BYTE delivered[2];
};

/* One more stays empty, and stands for a credential that the card lacks. */
extern Slot slots[SLOTS + 1];
#define NO_SLOT (slots + SLOTS)
#define SLOT_IS_EMPTY(slot) ((slot)->roots.pages == NO_PAGE)

/* The slot with this type id or else an empty one, in the same steps wherever it is. */
Slot *credential_find(const BYTE *type_id);

/* Makes the credential in a slot the current one, session.credential. */
void credential_open(Slot *slot);

/* The same without the call, for a showing, where time matters more than size. */
#define CREDENTIAL_OPEN(opened)                                                                    \
  do {                                                                                             \
    BYTE pages = (opened)->roots.pages;                                                            \
                                                                                                   \
    session.credential.slot = (opened);                                                            \
    session.credential.directory = DIRECTORY_IN(pages);                                            \
    scheme_choose(DEFINITION_IN(pages));                                                           \
  } while (0)

#define CURRENT_SLOT (session.credential.slot)
#define CURRENT_TYPE (session.credential.type)
#define CURRENT_DIRECTORY (session.credential.directory)
#define CURRENT_IS_TEXT(attribute) (GET_WORD(CURRENT_TYPE->text) >> (attribute)&1)
#define DIRECTORY_IN(pages) ((const Directory *)pool_pages[pages])
#define DEFINITION_PAGE(pages) (pool_pages[pool_links[pages]])
#define DEFINITION_IN(pages) ((const Definition *)(DEFINITION_PAGE(pages) + 1))

#define credential_scalar(attribute) pool_place(CURRENT_DIRECTORY->attributes[attribute].scalar)

BYTE *credential_key_element(BYTE index);

/* copy() and store_draft() for an element of its group. */
void element_copy(BYTE *to, const BYTE *from);
void element_store(BYTE *to, const BYTE *from);

/* Goes on with the reply with the values of the attributes in session.showing.disclosed. */
void credential_send_values(void);

/* Puts a new record in a slot, with one atomic write. What the old one held is freed. */
void credential_replace(Slot *slot, const Slot *record);

#endif
