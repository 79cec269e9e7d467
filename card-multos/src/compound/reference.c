#include "reference.h"

#include "../log.h"
#include "../showing.h"

#if WITH_COMPOUND

Status reference_open_credential(const BYTE *type_id) {
  BYTE scheme = session.credential.scheme;

  if (!showing_open(type_id)) {
    return SW_NO_CREDENTIAL;
  }
  return session.credential.scheme == scheme ? SW_OK : SW_BAD_VALUE;
}

Status reference_open(const Reference *reference, BOOL asks) {
  Status status = reference_open_credential(reference->type);

  if (status != SW_OK) {
    return status;
  }
  if ((BYTE)(reference->index - 1) >= CURRENT_TYPE->count) {
    return SW_BAD_VALUE;
  }
  return asks ? showing_check_mask(MASK_BIT(reference->index)) : SW_OK;
}

const Attribute *reference_attribute(const Reference *reference) {
  return CURRENT_DIRECTORY->attributes + reference->index;
}

void reference_log(const Reference *reference) {
  log_add(reference->type, LOG_ASKED_ABOUT | MASK_BIT(reference->index));
}

#endif
