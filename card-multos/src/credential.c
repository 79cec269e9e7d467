#include "credential.h"

#include "entry.h"
#include "reply.h"
#include "scheme.h"

#pragma melstatic

Slot slots[SLOTS];

#define NUMBER_FIELD_BYTES (1 + NUMBER_VALUE_BYTES)
#define TEXT_FIELD_BYTES (1 + TEXT_VALUE_BYTES)

BYTE credential_find(const BYTE *type_id) {
  BYTE slot = 0;
  BYTE found = NO_SLOT;

  do {
    BYTE pages = slots[slot].roots.pages;

    block_compare(HASH_BYTES, &pub.answer, type_id, pool_pages[pool_links[pages]]);
    found -= (NO_SLOT - slot) * ((pub.answer == ORDER_EQUAL) & (pages != NO_PAGE));
  } while (++slot != SLOTS);
  return found;
}

void credential_describe(const Definition *type) {
  session.credential.type = type;
  session.credential.width = scheme_widths[type->scheme - 1];
}

void credential_open(BYTE slot) {
  const Roots *roots = &slots[slot].roots;

  session.credential.slot = slot;
  session.credential.pages = roots->pages;
  session.credential.key = roots->key;
  credential_describe(DEFINITION_IN(roots->pages));
}

/* Where an attribute's value lies, from the start of the second page. */
static WORD value_offset(BYTE attribute) {
  WORD texts_before = GET_WORD(CURRENT_TYPE->text) & (MASK_BIT(attribute) - 1);

  return (WORD)((1 + CURRENT_TYPE->count) * SCALAR_BYTES + (attribute - 1) * NUMBER_FIELD_BYTES +
                MASK_COUNT(texts_before) * (TEXT_FIELD_BYTES - NUMBER_FIELD_BYTES));
}

BYTE credential_common_pages(void) {
  return 1 + PAGES_FOR(value_offset(CURRENT_TYPE->count + 1));
}

BYTE *credential_exponent(BYTE attribute) {
  return pool_at(pool_links[session.credential.pages], attribute * SCALAR_BYTES);
}

BYTE credential_seek_value(Cursor *cursor, BYTE pages, BYTE attribute) {
  WORD offset = value_offset(attribute);
  BOOL text = GET_WORD(CURRENT_TYPE->text) >> attribute & 1;

  pool_seek(cursor, pool_links[pages], offset);
  return (BYTE)(NUMBER_FIELD_BYTES + text * (TEXT_FIELD_BYTES - NUMBER_FIELD_BYTES));
}

BYTE *credential_key_element(BYTE index) {
  WORD offset = index * session.credential.width;

  return pool_at(session.credential.key, offset);
}

void credential_queue_values(void) {
  WORD left = session.showing.disclosed;
  BYTE *end = session.work.queue;
  Cursor cursor;

  do {
    BYTE width = credential_seek_value(&cursor, session.credential.pages, MASK_FIRST(left));

    pool_read(&cursor, end, width);
    end = LV_NEXT(end);
    left = MASK_REST(left);
  } while ((left != 0) & (end <= session.work.queue + QUEUE_BYTES - TEXT_FIELD_BYTES));
  session.showing.disclosed = left;
  reply_span(session.work.queue, (WORD)(end - session.work.queue), SOURCE_VALUES_IF_ANY);
}

void credential_replace(BYTE slot, const Slot *record) {
  transaction_begin();
  entry_release(slot);
  store(slots + slot, record, sizeof(Slot));
  transaction_commit();
}
