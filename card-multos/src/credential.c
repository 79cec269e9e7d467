#include "credential.h"

#include "reply.h"
#include "scheme.h"

#pragma melstatic

Slot slots[SLOTS + 1];

/* An empty slot's page is all zeros, so a type id of zeros finds nothing either. */
Slot *credential_find(const BYTE *type_id) {
  const Slot *slot = slots;
  BYTE seen = 0;
  BYTE from_end = 0;

  do {
    block_compare(HASH_BYTES, &pub.answer, type_id, DIRECTORY_IN(slot->roots.pages)->type_id);
    seen |= pub.answer;
    from_end += seen & ORDER_EQUAL;
  } while (++slot != NO_SLOT);
  return NO_SLOT - from_end;
}

void credential_open(Slot *slot) {
  CREDENTIAL_OPEN(slot);
}

BYTE *credential_key_element(BYTE index) {
  WORD offset = index * session.credential.width;

  return pool_pages[CURRENT_DIRECTORY->key_pages[offset / PAGE_BYTES]] + offset % PAGE_BYTES;
}

void element_copy(BYTE *to, const BYTE *from) {
  copy(to, from, session.credential.width);
}

void element_store(BYTE *to, const BYTE *from) {
  store_draft(to, from, session.credential.width);
}

void credential_send_values(void) {
  WORD left = session.showing.disclosed;
  const Attribute *attribute;
  const BYTE *lv;

  if (left == 0) {
    session.reply.left = 0;
    return;
  }
  attribute = CURRENT_DIRECTORY->attributes + MASK_FIRST(left);
  lv = pool_place(attribute->value);
  session.showing.disclosed = MASK_REST(left);
  reply_span(lv, 1 + *lv, credential_send_values);
}

void credential_replace(Slot *slot, const Slot *record) {
  store(slot, record, sizeof(Slot));
}
