#include "issuance.h"

#include "card.h"
#include "compound/carry.h"
#include "draft.h"
#include "reply.h"
#include "scheme.h"
#include "stock.h"

#define MOST_LABEL_BYTES 120
#define CARRIED 0xFF /* in place of a value's length, before a Reference */

#define ISSUANCE session.issuance
#define FINGERPRINT session.work.draft.fingerprint

static void enter_stage(BYTE stage) {
  session.stage = stage;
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
  WORD guarded = GET_WORD(type->guarded);
  WORD gate = GET_WORD(type->gate);

  if (type->count == 0 || type->count > MOST_ATTRIBUTES) {
    return FALSE;
  }
  if (((GET_WORD(type->text) | guarded | (gate & ~1U)) & ~MASK_ALL(type->count)) != 0) {
    return FALSE;
  }
  return (gate & guarded) == 0 && *DEFINITION_LABEL(type) <= MOST_LABEL_BYTES;
}

static Slot *lowest_free_slot(void) {
  Slot *slot = slots;

  while (!SLOT_IS_EMPTY(slot)) {
    slot++;
  }
  return slot;
}

/* A fingerprint covers scheme and count, but only one that the card has checked. */
static BYTE find_key(const Definition *type) {
  const Slot *slot;

  for (slot = slots; slot != NO_SLOT; slot++) {
    const Definition *other = DEFINITION_IN(slot->roots.pages);

    if (other->scheme == type->scheme && other->count == type->count &&
        bytes_equal(other->fingerprint, type->fingerprint, HASH_BYTES)) {
      return slot->roots.key;
    }
  }
  return NO_PAGE;
}

Status command_issue_begin(void) {
  const Definition *type = (const Definition *)(pub.as.data + BATCH_BYTES);
  BYTE *lv = pub.as.data + BATCH_BYTES - 1;
  WORD delivered;
  Status status;
  Slot *slot;
  BYTE key;

  if (!lengths_add_up()) {
    return SW_WRONG_LENGTH;
  }
  if ((BYTE)(type->scheme - 1) >= 8 * sizeof card.schemes ||
      !(card.schemes & SCHEME_BIT(type->scheme))) {
    return SW_UNSUPPORTED;
  }
  scheme_choose(type);
  status = SCHEME(check_type());
  if (status != SW_OK) {
    return status;
  }
  if (!follows_rules(type)) {
    return SW_BAD_VALUE;
  }
  copy(ISSUANCE.batch, pub.as.data, BATCH_BYTES);
  *lv = (BYTE)(session.length - BATCH_BYTES);
  sha256(pub.digest, type, *lv);
  slot = credential_find(pub.digest);
  if (SLOT_IS_EMPTY(slot)) {
    slot = lowest_free_slot();
  } else if (SCHEME_USES_TOKENS && GET_WORD(type->guarded) != 0 && !(session.pins & PIN_USER)) {
    return SW_DENIED; /* or SW_OTHER_VALUES would tell the desk whether it had guessed them */
  }
  key = find_key(type);
  if (slot == NO_SLOT || !draft_start(slot, key, lv)) {
    return SW_NO_ROOM;
  }

  /* F_0 = scheme || count || zeros */
  block_clear(HASH_BYTES, FINGERPRINT);
  copy(FINGERPRINT, type, 2);
  ISSUANCE.elements = SCHEME(key_elements());
  ISSUANCE.other_values = FALSE;
  ISSUANCE.carried = 0;
  enter_stage(key == NO_PAGE ? STAGE_KEY : STAGE_VALUES);

  delivered = draft_delivered();
  pub.as.data[0] = key == NO_PAGE;
  PUT_WORD(pub.as.data + 1, delivered);
  reply_ready(3);
  return SW_OK;
}

Status command_issue_key(void) {
  Status status;

  if ((session.stage != STAGE_KEY) | (APDU_P2 != ISSUANCE.index)) {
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
  if (++ISSUANCE.index == ISSUANCE.elements) {
    if (!bytes_equal(FINGERPRINT, CURRENT_TYPE->fingerprint, HASH_BYTES)) {
      return SW_BAD_VALUE;
    }
    enter_stage(STAGE_VALUES);
  }
  return SW_OK;
}

static Status take_value(BYTE attribute, const BYTE *lv) {
  BOOL text = CURRENT_IS_TEXT(attribute);

  if (*lv > (text ? TEXT_VALUE_BYTES : NUMBER_VALUE_BYTES) ||
      !SCHEME(encode_value(lv + 1, *lv, text))) {
    return SW_BAD_VALUE;
  }
  draft_add_value(attribute, lv, 1 + *lv);
  if (SCHEME_USES_TOKENS && !SLOT_IS_EMPTY(CURRENT_SLOT)) {
    /* Notes whether the held credential has another scalar, without telling which or how. */
    const Attribute *held = DIRECTORY_IN(CURRENT_SLOT->roots.pages)->attributes + attribute;

    ISSUANCE.other_values |= scalars_differ(pub.digest, pool_address(&held->scalar));
  }
  return SW_OK;
}

Status command_issue_values(void) {
  const BYTE *next = pub.as.data;
  const BYTE *end = next + session.length;

  if (session.stage != STAGE_VALUES) {
    return SW_WRONG_STATE;
  }
  do {
    const BYTE *lv = next;
    BOOL carried = *lv == CARRIED && !SCHEME_USES_TOKENS;
    Status status;

    next += 1 + (carried ? sizeof(Reference) : *lv);
    if ((next > end) | (ISSUANCE.index++ == CURRENT_TYPE->count)) {
      return SW_WRONG_LENGTH;
    }
    status = carried ? carry_over(ISSUANCE.index, (const Reference *)(lv + 1))
                     : take_value(ISSUANCE.index, lv);
    if (status != SW_OK) {
      return status;
    }
  } while (next != end);
  if (ISSUANCE.index == CURRENT_TYPE->count) {
    if (ISSUANCE.other_values && stock_has_token()) {
      return SW_OTHER_VALUES;
    }
    draft_finish_values();
    enter_stage(STAGE_STEPS);
  }
  return SW_OK;
}

Status command_issue_step(void) {
  Status status;

  if ((session.stage != STAGE_STEPS) | (APDU_P2 != ISSUANCE.index)) {
    return SW_WRONG_STATE;
  }
  if (WITH_COMPOUND && ISSUANCE.index == 0) {
    draft_resume(); /* a compound proof may have been started in between */
  }
  status = SCHEME(issue_step());
  ISSUANCE.index++;
  return status;
}
