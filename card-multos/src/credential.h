/*
 * The card's credentials. A slot holds the roots of one, and its chain of pages holds:
 *
 *   first page    the definition's length, and the definition
 *   next pages    the type id; each attribute's exponent; each lv(value), in a field of fixed width
 *   last pages    the scheme's own data
 *
 * Where things lie depends on the type alone, so reading them tells nothing about hidden values.
 * Everything but the search works on the current credential, session.credential.
 */
#ifndef CREDENTIAL_H
#define CREDENTIAL_H

#include "bytes.h"
#include "pool.h"

#define SLOTS 8
#define NO_SLOT SLOTS
#define SHELVES 4

typedef struct {
  BYTE pages; /* NO_PAGE in an empty slot, whose other roots are too */
  BYTE key;
  BYTE tokens; /* a stack, as one chain */
  BYTE shelves[SHELVES];
} Roots;

typedef struct {
  Roots roots;
  BYTE masks[SHELVES][2]; /* of shelves that are not empty */
  BYTE batch[BATCH_BYTES];
  BYTE delivered[2];
} Slot;

extern Slot slots[SLOTS];

#define CURRENT_TYPE (session.credential.type)
#define CURRENT_SLOT (slots + session.credential.slot)
#define DEFINITION_IN(page) ((const Definition *)(pool_pages[page] + 1))

/* The slot that holds this type id, or NO_SLOT, in the same steps wherever it is. */
BYTE credential_find(const BYTE *type_id);

/* Makes the credential in a slot the current one. */
void credential_open(BYTE slot);

/* Makes a type current that has no pages yet, for sizing. The definition must stay where it is. */
void credential_describe(const Definition *type);

/* Where the scheme's own data starts, in pages from the first. */
BYTE credential_common_pages(void);
#define credential_own_page() pool_skip(session.credential.pages, credential_common_pages())

/* The scalar that stands for an attribute in the signature. Number 0 is the type id. */
BYTE *credential_exponent(BYTE attribute);

/* Sets the cursor to lv(value) in a chain of the current type, and gives the width of that field.
 */
BYTE credential_seek_value(Cursor *cursor, BYTE pages, BYTE attribute);

BYTE *credential_key_element(BYTE index);

/* Queues the next of the values in session.showing.disclosed, which is not empty. */
void credential_queue_values(void);

/* Puts a new record in a slot. What the old one held is freed, and its entry acknowledged. */
void credential_replace(BYTE slot, const Slot *record);

#endif
