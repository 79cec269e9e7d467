#include "issuance.h"

#include "allocator.h"
#include "card.h"
#include "credential.h"
#include "reply.h"
#include "scheme.h"
#include "stock.h"

#define MOST_LABEL_BYTES 120
#define MOST_TI_BYTES 48
#define MOST_PI_BYTES 32

#define ISSUANCE session.issuance
#define FINGERPRINT session.work.key.fingerprint

static void enter_stage(BYTE stage) {
  ISSUANCE.stage = stage;
  ISSUANCE.index = 0;
}

/* Whether the command ends with the definition's third field. */
static BOOL lengths_add_up(void) {
  WORD end = BATCH_BYTES + sizeof(Definition);
  BYTE fields;

  for (fields = 0; fields != 3 && end < session.length; fields++) {
    end += 1 + pub.as.data[end];
  }
  return fields == 3 && end == session.length;
}

static BOOL follows_rules(const Definition *type) {
  const BYTE *ti = DEFINITION_TI(type);
  const BYTE *pi = LV_NEXT(ti);
  WORD guarded = GET_WORD(type->guarded);
  WORD gate = GET_WORD(type->gate);

  if (type->count == 0 || type->count > MOST_ATTRIBUTES) {
    return FALSE;
  }
  if (((GET_WORD(type->text) | guarded | (gate & ~1U)) & ~MASK_ALL(type->count)) != 0) {
    return FALSE;
  }
  if ((gate & guarded) != 0 || *DEFINITION_LABEL(type) > MOST_LABEL_BYTES) {
    return FALSE;
  }
  return SCHEME_USES_TOKENS ? *ti <= MOST_TI_BYTES && *pi <= MOST_PI_BYTES : (*ti | *pi) == 0;
}

static BYTE lowest_free_slot(void) {
  BYTE slot = 0;

  while (slot != SLOTS && slots[slot].roots.pages != NO_PAGE) {
    slot++;
  }
  return slot;
}

/* A fingerprint covers scheme and count, but only one that the card has checked. */
static BYTE find_key(const Definition *type) {
  const Slot *slot;

  for (slot = slots; slot != slots + SLOTS; slot++) {
    const Definition *other = DEFINITION_IN(slot->roots.pages);

    if (other->scheme == type->scheme && other->count == type->count &&
        bytes_equal(other->fingerprint, type->fingerprint, HASH_BYTES)) {
      return slot->roots.key;
    }
  }
  return NO_PAGE;
}

/* Takes pages for the current type, and for its key unless the card has it. */
static BOOL allocate_draft(BOOL with_key) {
  BYTE count = credential_common_pages() + SCHEME(own_pages());
  BYTE first = allocator_take(count + (with_key ? SCHEME(key_pages()) : 0), NO_PAGE, FALSE);

  if (first != NO_PAGE && with_key) {
    BYTE *link = pool_links + pool_skip(first, count - 1);

    session.credential.key = *link;
    store_byte(link, NO_PAGE);
  }
  session.credential.pages = first;
  return first != NO_PAGE;
}

/* Writes the definition from the command, and its type id from pub.digest. */
static void start_draft(void) {
  BYTE *lv = pub.as.data + BATCH_BYTES - 1;

  copy(ISSUANCE.batch, pub.as.data, BATCH_BYTES);
  *lv = (BYTE)(session.length - BATCH_BYTES);
  store_draft(pool_pages[session.credential.pages], lv, 1 + *lv);
  store_draft(credential_exponent(0), pub.digest, HASH_BYTES);
  credential_describe(DEFINITION_IN(session.credential.pages));
  ISSUANCE.other_values = FALSE;

  /* F_0 = scheme || count || zeros */
  block_clear(HASH_BYTES, FINGERPRINT);
  copy(FINGERPRINT, CURRENT_TYPE, 2);
}

/* The tokens that the slot has from this batch. */
static WORD delivered(void) {
  const Slot *slot = CURRENT_SLOT;

  return bytes_equal(slot->batch, ISSUANCE.batch, BATCH_BYTES) ? GET_WORD(slot->delivered) : 0;
}

Status command_issue_begin(void) {
  const Definition *type = (const Definition *)(pub.as.data + BATCH_BYTES);
  BOOL key_needed;
  WORD tokens;
  BYTE slot;

  if (!lengths_add_up()) {
    return SW_WRONG_LENGTH;
  }
  if (type->scheme == 0 || type->scheme > SCHEMES || !(card.schemes & SCHEME_BIT(type->scheme))) {
    return SW_UNSUPPORTED;
  }
  credential_describe(type);
  if (!follows_rules(type)) {
    return SW_BAD_VALUE;
  }
  sha256(pub.digest, type, session.length - BATCH_BYTES);
  slot = credential_find(pub.digest);
  if (slot == NO_SLOT) {
    slot = lowest_free_slot();
  } else if (SCHEME_USES_TOKENS && GET_WORD(type->guarded) != 0 && !(session.pins & PIN_USER)) {
    return SW_DENIED; /* or SW_OTHER_VALUES would tell the desk whether it had guessed them */
  }
  session.credential.slot = slot;
  session.credential.key = find_key(type);
  key_needed = session.credential.key == NO_PAGE;
  if (slot == NO_SLOT || !allocate_draft(key_needed)) {
    return SW_NO_ROOM;
  }

  start_draft();
  enter_stage(key_needed ? STAGE_KEY : STAGE_VALUES);
  tokens = delivered();
  pub.as.data[0] = key_needed;
  PUT_WORD(pub.as.data + 1, tokens);
  reply_ready(3);
  return SW_OK;
}

Status command_issue_key(void) {
  Status status;

  if ((ISSUANCE.stage != STAGE_KEY) | (APDU_P2 != ISSUANCE.index)) {
    return SW_WRONG_STATE;
  }
  status = SCHEME(take_key_element(ISSUANCE.index));
  if (status != SW_OK) {
    return status;
  }

  /* F_i = SHA-256(F_(i-1) || element_i) */
  copy(pub.as.data + HASH_BYTES, pub.as.data, session.length);
  copy(pub.as.data, FINGERPRINT, HASH_BYTES);
  sha256(FINGERPRINT, pub.as.data, HASH_BYTES + session.length);
  if (++ISSUANCE.index == SCHEME(key_elements())) {
    if (!bytes_equal(FINGERPRINT, CURRENT_TYPE->fingerprint, HASH_BYTES)) {
      return SW_BAD_VALUE;
    }
    enter_stage(STAGE_VALUES);
  }
  return SW_OK;
}

/* Notes whether the credential in the slot has another value, without telling where they differ. */
static void compare_value(const BYTE *lv, BYTE attribute) {
  BYTE *held = pub.as.element[1];
  Cursor cursor;
  BYTE width = credential_seek_value(&cursor, CURRENT_SLOT->roots.pages, attribute);
  BYTE offset = 0;

  pool_read(&cursor, held, width);
  copy(held + 1 + *lv, lv + 1 + *lv, SECRET_BYTES); /* the last block may run past the value */
  do {
    ISSUANCE.other_values |= secrets_equal(held + offset, lv + offset) ^ 1;
    offset += SECRET_BYTES;
  } while (offset <= *lv);
}

static BOOL take_value(const BYTE *lv, BYTE attribute) {
  Cursor cursor;
  BYTE width = credential_seek_value(&cursor, session.credential.pages, attribute);

  if (*lv >= width || !SCHEME(encode_value(lv + 1, *lv, width > 1 + NUMBER_VALUE_BYTES))) {
    return FALSE;
  }
  store_draft(credential_exponent(attribute), pub.digest, SCALAR_BYTES);
  pool_write(&cursor, lv, 1 + *lv);
  if (SCHEME_USES_TOKENS && CURRENT_SLOT->roots.pages != NO_PAGE) {
    compare_value(lv, attribute);
  }
  return TRUE;
}

Status command_issue_values(void) {
  const BYTE *lv = pub.as.data;
  const BYTE *end = lv + session.length;

  if (ISSUANCE.stage != STAGE_VALUES) {
    return SW_WRONG_STATE;
  }
  for (; lv != end; lv = LV_NEXT(lv)) {
    if ((LV_NEXT(lv) > end) | (ISSUANCE.index == CURRENT_TYPE->count)) {
      return SW_WRONG_LENGTH;
    }
    if (!take_value(lv, ++ISSUANCE.index)) {
      return SW_BAD_VALUE;
    }
  }
  if (ISSUANCE.index == CURRENT_TYPE->count) {
    if (ISSUANCE.other_values && stock_has_token()) {
      return SW_OTHER_VALUES;
    }
    enter_stage(STAGE_STEPS);
  }
  return SW_OK;
}

Status command_issue_step(void) {
  Status status;

  if ((ISSUANCE.stage != STAGE_STEPS) | (APDU_P2 != ISSUANCE.index)) {
    return SW_WRONG_STATE;
  }
  status = SCHEME(issue_step());
  ISSUANCE.index++;
  return status;
}

static void name_draft(Slot *record) {
  record->roots.pages = session.credential.pages;
  record->roots.key = session.credential.key;
  copy(record->batch, ISSUANCE.batch, BATCH_BYTES);
}

#if WITH_IDEMIX

void issuance_store_credential(void) {
  Slot record;

  copy(&record, zeros, sizeof record);
  name_draft(&record);
  credential_replace(session.credential.slot, &record);
  issuance_abandon();
}

#endif

#if WITH_UPROVE

/* With the same values the draft equals the old credential, so its stock and entry stay valid. */
void issuance_store_token(void) {
  WORD tokens = delivered() + 1;
  Slot record;

  copy(&record, CURRENT_SLOT, sizeof record);
  name_draft(&record);
  record.roots.tokens = ISSUANCE.token;
  PUT_WORD(record.delivered, tokens);
  if (ISSUANCE.other_values) {
    credential_replace(session.credential.slot, &record);
    ISSUANCE.other_values = FALSE;
  } else {
    store(CURRENT_SLOT, &record, sizeof record);
  }
}

#endif
