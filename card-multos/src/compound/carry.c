#include "carry.h"

#include "../card.h"
#include "../draft.h"
#include "reference.h"

#if WITH_COMPOUND

#define TRAIT_TEXT 1
#define TRAIT_GUARDED 2
#define TRAIT_CLOSED_TO_GATES 4

static BYTE traits_of(BYTE attribute) {
  const Definition *type = CURRENT_TYPE;
  BYTE half = attribute < 8;
  BYTE bit = (BYTE)(1 << attribute % 8);
  BYTE traits = 0;

  if (type->text[half] & bit) {
    traits = TRAIT_TEXT;
  }
  if (type->guarded[half] & bit) {
    traits |= TRAIT_GUARDED;
  }
  if (!(type->gate[half] & bit && type->gate[1] & 1)) {
    traits |= TRAIT_CLOSED_TO_GATES;
  }
  return traits;
}

/* The value's length is a secret too, so it is padded to the longest that it could have. */
static void add_padded(BYTE attribute, const Attribute *source, BYTE longest) {
  BYTE *lv = pub.as.data + 2 * ELEMENT_BYTES + source->value.offset;

  copy(pub.as.element[2], pool_pages[source->value.page], PAGE_BYTES);
  clear(LV_NEXT(lv), longest);
  copy(pub.digest, pool_address(&source->scalar), SCALAR_BYTES);
  draft_add_value(attribute, lv, 1 + longest);
  store_draft(CARRY_SOURCES + attribute, source, sizeof *source);
  session.issuance.carried |= MASK_BIT(attribute);
}

Status carry_over(BYTE attribute, const Reference *source) {
  BYTE new_traits = traits_of(attribute);
  const Attribute *held;
  Status status;
  BYTE traits;

  if (!card.proofs) {
    return SW_UNSUPPORTED;
  }
  draft_leave();
  status = reference_open(source, TRUE);
  if (status != SW_OK) {
    return status;
  }
  traits = traits_of(source->index);
  if ((traits ^ new_traits) & TRAIT_TEXT) {
    return SW_BAD_VALUE;
  }
  if (traits & ~new_traits) {
    return SW_DENIED;
  }
  reference_log(source);
  held = reference_attribute(source);
  draft_resume();
  add_padded(attribute, held, traits & TRAIT_TEXT ? TEXT_VALUE_BYTES : NUMBER_VALUE_BYTES);
  return SW_OK;
}

#endif
