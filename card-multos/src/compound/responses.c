#include "responses.h"

#include "../card.h"
#include "../idemix/issue.h"
#include "../idemix/masks.h"
#include "../idemix/show.h"
#include "../reply.h"
#include "once.h"
#include "reference.h"

#if WITH_COMPOUND

static Status send_response(const Place *secret, BYTE width, void (*then)(void)) {
  return reply_with(masks_respond(secret, width), width, then);
}

static Status send_m_response(const Place *secret) {
  return send_response(secret, SIZES->m_reply, reply_end);
}

Status response_secret(void) {
  if (!session.proof.secret) {
    session.proof.secret = master_secret;
  }
  return once_for(ONCE_SECRET) ? send_m_response(PLACE_OF_S) : SW_WRONG_STATE;
}

Status response_signature(void) {
  Status status = reference_open_credential(pub.as.data);

  if (status != SW_OK) {
    return status;
  }
  if (!once_for(CURRENT_SLOT_NUMBER)) {
    return SW_WRONG_STATE;
  }
  return send_response(&CURRENT_DIRECTORY->attributes->scalar, SIZES->e_reply, show_send_w);
}

Status response_attribute(void) {
  const Reference *reference = (const Reference *)pub.as.data;
  Status status = reference_open(reference, FALSE);

  if (status != SW_OK) {
    return status;
  }
  return once_for_attribute(reference->index)
             ? send_m_response(&reference_attribute(reference)->scalar)
             : SW_WRONG_STATE;
}

/* Leaves the issuance as its step 0 would. The seed stays, for v'. */
Status response_issuance(void) {
  session.stage = STAGE_STEPS;
  session.issuance.index = 1;
  copy(IDEMIX.context, pub.as.data, HASH_BYTES);
  bytes_random(IDEMIX.nonce, NONCE_BYTES);
  return reply_with(IDEMIX.nonce, NONCE_BYTES, issue_send_v);
}

#endif
