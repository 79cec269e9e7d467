#include "draft.h"

#include "allocator.h"
#include "scheme.h"

#define DRAFT session.work.draft
#define DIRECTORY_BYTES ROUND_UP(sizeof(Directory), SCALAR_BYTES)

/* Any page has room for the longest text beside all numbers. The scalars take one page more. */
static BYTE most_value_pages(void) {
  WORD text = GET_WORD(CURRENT_TYPE->text);

  return 2 + MASK_COUNT(text);
}

/* Puts a field behind the last one or, if it would straddle two pages, on the page given. */
static void place_field(Place *place, WORD length, BYTE next_page) {
  if (DRAFT.taken + length > PAGE_BYTES) {
    DRAFT.page = next_page;
    DRAFT.taken = 0;
  }
  place->page = DRAFT.page;
  place->offset = (BYTE)DRAFT.taken;
  DRAFT.taken += length;
}

/* The directory stays in RAM until the values are known. */
static void start_directory(BYTE key_pages) {
  Directory *directory = &DRAFT.directory;
  Attribute *attribute = directory->attributes;
  const Attribute *last = attribute + CURRENT_TYPE->count;
  BYTE own_page = pool_skip(session.issuance.pages, 2);
  BYTE value_page = pool_skip(own_page, SCHEME(own_pages()));
  BYTE page = session.issuance.key;
  BYTE i = 0;

  clear(directory, sizeof *directory);
  copy(directory->type_id, pub.digest, HASH_BYTES);
  directory->own_page = own_page;
  do {
    directory->key_pages[i] = page;
    page = pool_links[page];
  } while (++i != key_pages);

  DRAFT.page = session.issuance.pages;
  DRAFT.taken = DIRECTORY_BYTES;
  do {
    place_field(&attribute->scalar, SCALAR_BYTES, value_page);
  } while (attribute++ != last);
  if (DRAFT.page != value_page) {
    DRAFT.page = value_page;
    DRAFT.taken = 0;
  }
  session.credential.directory = directory;
}

BOOL draft_start(Slot *slot, BYTE key, const BYTE *definition) {
  BYTE count = 2 + SCHEME(own_pages()) + most_value_pages();
  BYTE key_pages = SCHEME(key_pages());
  BYTE pages = allocator_take(key == NO_PAGE ? count + key_pages : count, NO_PAGE);

  if (pages == NO_PAGE) {
    return FALSE;
  }
  if (key == NO_PAGE) {
    BYTE *link = pool_links + pool_skip(pages, count - 1);

    key = *link;
    store_byte(link, NO_PAGE);
  }
  store_draft(DEFINITION_PAGE(pages), definition, 1 + *definition);
  session.issuance.pages = pages;
  session.issuance.key = key;
  session.credential.slot = slot;
  session.credential.type = DEFINITION_IN(pages);
  start_directory(key_pages);
  return TRUE;
}

void draft_add_value(BYTE number, const BYTE *lv, BYTE length) {
  Attribute *attribute = DRAFT.directory.attributes + number;

  place_field(&attribute->value, length, pool_links[DRAFT.page]);
  store_draft(pool_address(&attribute->value), lv, length);
  store_digest(pool_address(&attribute->scalar));
}

void draft_finish_values(void) {
  session.credential.directory = DIRECTORY_IN(session.issuance.pages);
  store_draft(CURRENT_DIRECTORY, &DRAFT.directory, sizeof(Directory));
  store_byte(pool_links + DRAFT.page, NO_PAGE);
  draft_leave();
}

#if WITH_COMPOUND

void draft_leave(void) {
  copy(&session.issuance.draft, &session.credential, sizeof(Opened));
}

void draft_resume(void) {
  copy(&session.credential, &session.issuance.draft, sizeof(Opened));
}

#endif

WORD draft_delivered(void) {
  const Slot *slot = CURRENT_SLOT;

  return bytes_equal(slot->batch, session.issuance.batch, BATCH_BYTES) ? GET_WORD(slot->delivered)
                                                                       : 0;
}

static void name_draft(Slot *record) {
  record->roots.pages = session.issuance.pages;
  record->roots.key = session.issuance.key;
  copy(record->batch, session.issuance.batch, BATCH_BYTES);
}

void draft_store_credential(void) {
  Slot record;

  clear(&record, sizeof record);
  name_draft(&record);
  credential_replace(CURRENT_SLOT, &record);
  session.stage = STAGE_NONE;
}

/* With the same values the draft equals the old credential, so its stock and entry stay valid. */
void draft_store_token(void) {
  WORD tokens = draft_delivered() + 1;
  Slot record;

  copy(&record, CURRENT_SLOT, sizeof record);
  name_draft(&record);
  record.roots.tokens = session.issuance.token;
  PUT_WORD(record.delivered, tokens);
  if (session.issuance.other_values) {
    credential_replace(CURRENT_SLOT, &record);
    session.issuance.other_values = FALSE;
  } else {
    store(CURRENT_SLOT, &record, sizeof record);
  }
}
