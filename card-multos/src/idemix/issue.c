/* Idemix: the recipient's side of an issuance. All products are modulo n. */
#include "issue.h"

#include "../compound/carry.h"
#include "../draft.h"
#include "../number.h"
#include "../reply.h"
#include "../scheme.h"
#include "challenge.h"
#include "masks.h"
#include "powers.h"
#include "secret.h"

#if WITH_IDEMIX

/* Q lasts from step 3 to step 4 at 1024 bits. At 2048 bits it is computed again. */
#define Q_IS_KEPT (N_BYTES <= sizeof IDEMIX.kept)

void issue_commit(void) {
  const IdemixSizes *sizes = SIZES;

  /* U = S^v' R_0^s prod R_j^m_j, over the carried attributes */
  powers_of_s(COMMITMENT, masks_derive(VARIABLE_R, sizes->r), sizes->r);
  powers_of_secrets(session.issuance.carried);

  /* U~ = S^v'~ R_0^s~ prod R_j^m_j~ */
  powers_of_s(MASKED, masks_derive(VARIABLE_R_MASK, sizes->r_mask), sizes->r_mask);
  powers_of_masks(session.issuance.carried, CARRY_SOURCES);
}

/* v'^ = v'~ + c v' */
void issue_send_v(void) {
  const IdemixSizes *sizes = SIZES;
  const BYTE *response;

  masks_derive(VARIABLE_R, sizes->r);
  copy(pub.as.respond.number, session.work.queue, LONG_BYTES);
  response = masks_derive(VARIABLE_R_MASK, sizes->r_mask) - 1;
  number_add_multiple(MASK_END, NUMBER_END, sizes->r_mask + 1, IDEMIX.c);
  reply_with(response, sizes->r_mask + 1, reply_end);
}

/* c, n2, and s^ = s~ + c s */
static void send_s_response(void) {
  BYTE *start = masks_respond(PLACE_OF_S, SIZES->m_reply) - NONCE_BYTES - SCALAR_BYTES;

  copy(start, IDEMIX.c, SCALAR_BYTES);
  copy(start + SCALAR_BYTES, IDEMIX.nonce, NONCE_BYTES);
  reply_with(start, (WORD)(MASK_END - start), issue_send_v);
}

static Status commit_to_secret(void) {
  if (session.issuance.carried != 0) {
    return SW_WRONG_STATE;
  }
  if (!idemix_take_challenge(pub.as.data, session.length)) {
    return SW_WRONG_LENGTH;
  }
  secret_choose();
  session.proof.secret = secret_of_current();
  masks_draw_seed();
  issue_commit();

  /* c = H(context, U, U~, n1), and then n2 takes the place of n1. */
  element_copy(session.work.queue, COMMITMENT);
  challenge_of_card(COMMITMENT, MASKED);
  bytes_random(IDEMIX.nonce, NONCE_BYTES);
  return reply_with(session.work.queue, N_BYTES, send_s_response);
}

static Status take_a(void) {
  if (session.length != N_BYTES) {
    return SW_WRONG_LENGTH;
  }
  if (!bytes_nontrivial(pub.as.data, MODULUS, N_BYTES)) {
    return SW_BAD_VALUE;
  }
  element_store(SIGNATURE_A, pub.as.data);
  return SW_OK;
}

/* e is odd, and 0 < e - 2^(l_e - 1) < 2^119. An even e would let the issuer mark A. */
static BOOL e_is_in_range(const BYTE *e, BYTE width) {
  const BYTE *low = e + width - E_LOW_BYTES;

  return e[0] == E_TOP_BIT && bytes_equal(e + 1, zeros, width - 1 - E_LOW_BYTES) && low[0] < 0x80 &&
         (low[E_LOW_BYTES - 1] & 1);
}

static Status take_e(void) {
  const IdemixSizes *sizes = SIZES;
  const BYTE *c = pub.as.data + sizes->e;
  const BYTE *v_top = c + SCALAR_BYTES;
  WORD v_top_bytes = sizes->v - N_BYTES;

  if (session.length != sizes->e + SCALAR_BYTES + v_top_bytes) {
    return SW_WRONG_LENGTH;
  }
  if (!e_is_in_range(pub.as.data, sizes->e) || v_top[0] > V_TOP_BITS) {
    return SW_BAD_VALUE;
  }
  store_draft(SIGNATURE_E, c - SCALAR_BYTES, SCALAR_BYTES);
  copy(IDEMIX.c, c, SCALAR_BYTES);
  copy(IDEMIX.kept, v_top, v_top_bytes);
  return SW_OK;
}

/* Q = A^e. Uses pub.as.element[3]. */
static void compute_q(BYTE *q) {
  const BYTE *a = SIGNATURE_A;
  BYTE *e = pub.as.element[3];
  BYTE width = SIZES->e;

  clear(e, width);
  e[0] = E_TOP_BIT;
  copy(e + width - SCALAR_BYTES, SIGNATURE_E, SCALAR_BYTES);
  power_secret(q, a, e, width, MODULUS, N_BYTES);
}

/* Stores v = v' + v'', and leaves it in the queue. */
static void complete_v(void) {
  const IdemixSizes *sizes = SIZES;
  BYTE *v = NUMBER_END - sizes->v;

  copy(v, IDEMIX.kept, sizes->v - N_BYTES);
  element_copy(NUMBER_END - N_BYTES, pub.as.data);
  masks_derive(VARIABLE_R, sizes->r);
  number_add_multiple(NUMBER_END, MASK_END, sizes->v, scalar_one);
  pool_write(SIGNATURE_V_PAGE, v, sizes->v);
  copy(session.work.queue, v, sizes->v);
}

static Status check_signature(void) {
  BYTE *product = COMMITMENT;
  BYTE *q = pub.as.element[1];

  if (session.length != N_BYTES) {
    return SW_WRONG_LENGTH;
  }
  complete_v();

  /* Z = A^e S^v R_0^s prod R_i^m_i */
  powers_of_s(product, session.work.queue, SIZES->v);
  powers_of_secrets(MASK_ALL(CURRENT_TYPE->count));
  compute_q(q);
  powers_times(product, q);
  if (Q_IS_KEPT) {
    element_copy(IDEMIX.kept, q);
  }
  return bytes_equal(product, credential_key_element(ELEMENT_Z), N_BYTES) ? SW_OK : SW_BAD_PROOF;
}

static Status check_proof(void) {
  BYTE *q = pub.as.element[0];
  BYTE *commitment = pub.as.element[1];
  BYTE *s_e = pub.as.element[2];

  if (session.length != N_BYTES) {
    return SW_WRONG_LENGTH;
  }
  if (!bytes_below(pub.as.data, MODULUS, N_BYTES)) {
    return SW_BAD_VALUE;
  }
  element_copy(s_e, pub.as.data);
  if (Q_IS_KEPT) {
    element_copy(q, IDEMIX.kept);
  } else {
    compute_q(q);
  }

  /* c' = H(context, Q, A, n2, A^c' Q^s_e) */
  powers_public(commitment, SIGNATURE_A, IDEMIX.c, SCALAR_BYTES);
  powers_public(pub.as.element[3], q, s_e, N_BYTES);
  powers_times(commitment, pub.as.element[3]);
  challenge_of_issuer(q, commitment);
  if (!bytes_equal(pub.digest, IDEMIX.c, SCALAR_BYTES)) {
    return SW_BAD_PROOF;
  }
  draft_store_credential();
  return SW_OK;
}

Status idemix_issue_step(void) {
  switch (session.issuance.index) {
  case 0:
    return commit_to_secret();
  case 1:
    return take_a();
  case 2:
    return take_e();
  case 3:
    return check_signature();
  default:
    return check_proof();
  }
}

#endif
