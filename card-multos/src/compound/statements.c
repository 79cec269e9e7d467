#include "statements.h"

#include "../idemix/issue.h"
#include "../idemix/masks.h"
#include "../idemix/powers.h"
#include "../idemix/secret.h"
#include "../idemix/show.h"
#include "../log.h"
#include "../reply.h"
#include "../showing.h"
#include "once.h"
#include "pseudonym.h"
#include "reference.h"

#if WITH_COMPOUND

#define FIRST ((const Reference *)pub.as.data)
#define SECOND (FIRST + 1)

/* Behind the two commitments. */
#define MESSAGE (pub.as.data + 2 * ELEMENT_BYTES)

/* D = SHA-256(D || x) */
static void absorb(const BYTE *x, WORD length) {
  copy(MESSAGE + HASH_BYTES, x, length);
  copy(MESSAGE, DIGEST, HASH_BYTES);
  sha256(DIGEST, MESSAGE, HASH_BYTES + length);
}

void statement_absorb_command(void) {
  MESSAGE[0] = APDU_P2;
  copy(MESSAGE + 1, pub.as.data, session.length);
  absorb(MESSAGE, 1 + session.length);
}

/* Absorbs both commitments, and replies with `length` bytes of them and the disclosed values. */
static Status commit(WORD width, WORD length) {
  WORD ready = ELEMENT_BYTES / 2; /* the queue has no room for all */

  absorb(COMMITMENT, width);
  absorb(MASKED, width);
  copy(COMMITMENT + width, MASKED, width);
  copy(session.work.queue, pub.as.data + ready, QUEUE_BYTES);
  reply_ready(ready);
  return reply_with(session.work.queue, length - ready, credential_send_values);
}

static Status commit_modulo_n(void) {
  return commit(N_BYTES, 2 * N_BYTES);
}

/* A proof has one s~, and one mask for two secrets would give away their difference. */
static Status take_secret(BYTE slot, const BYTE *secret) {
  if (!once_for(slot)) {
    return SW_WRONG_STATE;
  }
  if (!session.proof.secret) {
    session.proof.secret = secret;
  }
  return scalars_differ(secret, session.proof.secret) ? SW_OTHER_SECRET : SW_OK;
}

Status statement_credential(void) {
  const Query *query = (const Query *)pub.as.data;
  WORD mask = GET_WORD(query->mask);
  Status status = reference_open_credential(query->type);
  const Attribute *attributes;
  BYTE width;

  if (status != SW_OK || (status = showing_check_mask(mask)) != SW_OK) {
    return status;
  }
  status = take_secret(CURRENT_SLOT_NUMBER, secret_of_current());
  if (status != SW_OK) {
    return status;
  }
  log_add(query->type, mask);

  /* Z~ = S^v~ A'^e~ R_0^s~ prod R_i^m_i~ */
  show_randomise();
  attributes = CURRENT_DIRECTORY->attributes;
  width = SIZES->e_reply;
  powers_multiply(MASKED, COMMITMENT, masks_derive_short(&attributes->scalar, width) + 1,
                  width - 1);
  powers_of_masks(MASK_ALL(CURRENT_TYPE->count) ^ mask, attributes);
  commit_modulo_n();
  session.showing.disclosed = mask;
  for (; mask != 0; mask >>= 1, attributes++) {
    if (mask & 1) {
      absorb(pool_address(&attributes->scalar), SCALAR_BYTES);
    }
  }
  return SW_OK;
}

/* Absorbs the number that ends at `end` in the width of m^, and refuses if m is not the other. */
static Status claim_equal(const Place *m, const BYTE *other, const BYTE *end) {
  BYTE width = SIZES->m_reply;

  absorb(end - width, width);
  return scalars_differ(pool_address(m), other) ? SW_FALSE : SW_OK;
}

/* On its own, as its operands take most of the stack. */
static void subtract_mask(void) {
  block_subtract(SHORT_BYTES, MASKED, MASKED, MASK_END - SHORT_BYTES);
}

/* m_1~ - m_2~, which the verifier finds as m_1^ - m_2^ only if m_1 = m_2. */
Status statement_equal(void) {
  Status status = reference_open(FIRST, TRUE);
  const Place *first;
  const Place *second;
  BYTE first_name;

  if (status != SW_OK) {
    return status;
  }
  first = &reference_attribute(FIRST)->scalar;
  first_name = once_name(FIRST->index);
  status = reference_open(SECOND, TRUE);
  if (status != SW_OK) {
    return status;
  }
  second = &reference_attribute(SECOND)->scalar;
  if (!once_for_condition(first_name, once_name(SECOND->index))) {
    return SW_WRONG_STATE;
  }
  reference_log(FIRST);
  reference_log(SECOND);

  masks_derive_m(first);
  copy(MASKED, MASK_END - SHORT_BYTES, SHORT_BYTES);
  masks_derive_m(second);
  subtract_mask();
  return claim_equal(first, pool_address(second), MASKED + SHORT_BYTES);
}

/* m~, which the verifier finds as m^ - c K only if m = K. */
Status statement_constant(void) {
  Status status = reference_open(FIRST, TRUE);
  const Place *m;

  if (status != SW_OK) {
    return status;
  }
  m = &reference_attribute(FIRST)->scalar;
  /* Logged first, as even the refusal below tells that the constant was right. */
  reference_log(FIRST);
  /* With another constant it is no repetition, but false. */
  if (!once_for_condition(once_name(FIRST->index), 0) &&
      !scalars_differ(pool_address(m), pub.as.data + sizeof(Reference))) {
    return SW_WRONG_STATE;
  }
  masks_derive_m(m);
  return claim_equal(m, pub.as.data + sizeof(Reference), MASK_END);
}

Status statement_pseudonym(void) {
  Status status = session.pins & PIN_USER ? take_secret(ONCE_SECRET, master_secret) : SW_DENIED;

  if (status != SW_OK) {
    return status;
  }
  pseudonym_commit();
  return commit(ELEMENT_BYTES, ELEMENT_BYTES);
}

Status statement_issuance(void) {
  Status status;

  secret_choose();
  status = take_secret(ONCE_ISSUANCE, secret_of_current());
  if (status != SW_OK) {
    return status;
  }
  session.stage |= STAGE_HAS_U;
  issue_commit();
  return commit_modulo_n();
}

#endif
