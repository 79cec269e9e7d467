/* U-Prove: the prover's side of an issuance, one token after another. */
#include "../allocator.h"
#include "../draft.h"
#include "../reply.h"
#include "../scheme.h"
#include "scalar.h"
#include "token.h"
#include "transcript.h"

#if WITH_UPROVE

#define NEW_TOKEN (session.issuance.token)
#define BLINDING session.work.uprove_issue.step.blinding
#define SIGNATURE session.work.uprove_issue.step.signature
#define KEPT session.work.uprove_issue.kept

/* Where the commitments a' and b' are multiplied up. */
#define A_BLINDED KEPT
#define B_BLINDED pub.as.element[0]

/* x_t = H(01, P, TI) mod q, in pub.digest. */
static void compute_x_t(void) {
  const BYTE *ti = DEFINITION_TI(CURRENT_TYPE);

  pub.as.data[0] = 0x01;
  session.length = 1;
  transcript_octets(credential_key_element(ELEMENT_P), HASH_BYTES);
  transcript_lv(ti);
  transcript_hash();
  transcript_reduce();
}

/* Keeps z, and gamma = g_0 prod g_i^x_i g_t^x_t. */
static Status take_z(void) {
  BYTE own = CURRENT_DIRECTORY->own_page;
  BYTE *gamma = pub.as.element[0];
  BYTE i;

  element_store(token_z(own), pub.as.data);
  compute_x_t();
  element_copy(gamma, key_generator(0));
  for (i = 1; i <= CURRENT_TYPE->count; i++) {
    if (!group_multiply_chosen_power(gamma, key_generator(i), credential_scalar(i))) {
      return SW_BAD_VALUE;
    }
  }
  if (!group_multiply_chosen_power(gamma, key_g_t(), pub.digest) || !GROUP(contains(gamma))) {
    return SW_BAD_VALUE;
  }
  element_store(token_h(own), gamma);
  return SW_OK;
}

#if WITH_UPROVE_2048

/* Hashes the start of the transcript, to make room for a' and b'. */
static void finish_long_challenge(const BYTE *b) {
  PartialHash hash;

  clear(&hash, sizeof hash);
  platform_hash_part(pub.digest, &hash, pub.as.data, ELEMENT_BYTES);
  session.length -= ELEMENT_BYTES;
  copy(pub.as.data, pub.as.data + ELEMENT_BYTES, session.length);
  transcript_element(A_BLINDED);
  transcript_element(b);
  platform_hash_part(pub.digest, &hash, pub.as.data, session.length);
}

#endif

/* c' = H(h, PI, z', a', b') mod q, in pub.digest. */
static void compute_token_challenge(void) {
  const BYTE *ti = DEFINITION_TI(CURRENT_TYPE);
  const BYTE *pi = LV_NEXT(ti);
  BYTE *b = pub.as.element[3];

  element_copy(b, B_BLINDED);
  transcript_start();
  transcript_element(token_h(NEW_TOKEN));
  transcript_lv(pi);
  transcript_element(token_z(NEW_TOKEN));
#if WITH_UPROVE_2048
  if (session.length > ELEMENT_BYTES) {
    finish_long_challenge(b);
    transcript_reduce();
    return;
  }
#endif
  transcript_element(A_BLINDED);
  transcript_element(b);
  transcript_hash();
  transcript_reduce();
}

static void blind(void) {
  BYTE own = CURRENT_DIRECTORY->own_page;
  TokenTail *tail = token_tail(NEW_TOKEN);
  BYTE *result = pub.as.element[1];

  scalar_draw(BLINDING.alpha);
  scalar_draw(BLINDING.beta1);
  scalar_draw(BLINDING.beta2);

  /* h = gamma^alpha and z' = z^alpha, with the private key 1 / alpha */
  group_power(result, token_h(own), BLINDING.alpha);
  element_store(token_h(NEW_TOKEN), result);
  group_power(result, token_z(own), BLINDING.alpha);
  element_store(token_z(NEW_TOKEN), result);
  scalar_invert(pub.digest, BLINDING.alpha);
  store_digest(tail->key);

  /* a' = a g_0^beta1 g^beta2 */
  group_multiply_power(A_BLINDED, key_generator(0), BLINDING.beta1);
  group_multiply_power(A_BLINDED, group_generator(), BLINDING.beta2);

  /* b' = b^alpha z'^beta1 h^beta2 */
  group_power(B_BLINDED, pub.as.data, BLINDING.alpha);
  group_multiply_power(B_BLINDED, result, BLINDING.beta1);
  group_multiply_power(B_BLINDED, token_h(NEW_TOKEN), BLINDING.beta2);

  /* c = c' + beta1 */
  compute_token_challenge();
  store_digest(tail->c);
  scalar_add(pub.as.data, pub.digest, BLINDING.beta1);
  reply_ready(SCALAR_BYTES);
  copy(KEPT, BLINDING.beta2, SCALAR_BYTES);
}

/* c' = H(h, PI, z', g^r' g_0^-c', h^r' z'^-c'). r' and c' must stay hidden from the issuer. */
static BOOL token_is_signed(const TokenTail *tail) {
  scalar_negate(SIGNATURE.minus_c, tail->c);
  group_power(A_BLINDED, group_generator(), SIGNATURE.r);
  group_multiply_power(A_BLINDED, key_generator(0), SIGNATURE.minus_c);
  group_power(B_BLINDED, token_h(NEW_TOKEN), SIGNATURE.r);
  group_multiply_power(B_BLINDED, token_z(NEW_TOKEN), SIGNATURE.minus_c);
  compute_token_challenge();
  return bytes_equal(pub.digest, tail->c, SCALAR_BYTES);
}

static Status complete_token(void) {
  TokenTail *tail = token_tail(NEW_TOKEN);

  if (session.length != SCALAR_BYTES) {
    return SW_WRONG_LENGTH;
  }
  if (!bytes_below(pub.as.data, group_order(), SCALAR_BYTES)) {
    return SW_BAD_VALUE;
  }
  /* r' = r + beta2 */
  scalar_add(SIGNATURE.r, pub.as.data, KEPT);
  if (bytes_equal(SIGNATURE.r, zeros, SCALAR_BYTES) || !token_is_signed(tail)) {
    return SW_BAD_PROOF;
  }

  /* UID_T = H(h, z', c', r') */
  transcript_start();
  transcript_element(token_h(NEW_TOKEN));
  transcript_element(token_z(NEW_TOKEN));
  transcript_number(tail->c, SCALAR_BYTES);
  transcript_number(SIGNATURE.r, SCALAR_BYTES);
  transcript_hash();
  store_draft(tail->r, SIGNATURE.r, SCALAR_BYTES);
  store_digest(tail->id);

  draft_store_token();
  session.issuance.index = 0; /* so that step 1 is next */
  return SW_OK;
}

Status uprove_issue_step(void) {
  Status status;

  if (session.issuance.index == 3) {
    return complete_token();
  }
  if (session.issuance.index == 1) {
    NEW_TOKEN = allocator_take(uprove_token_pages(), CURRENT_SLOT->roots.tokens);
    if (NEW_TOKEN == NO_PAGE) {
      return SW_NO_ROOM;
    }
  }
  status = group_check_command();
  if (status != SW_OK) {
    return status;
  }
  switch (session.issuance.index) {
  case 0:
    return take_z();
  case 1:
    element_copy(A_BLINDED, pub.as.data);
    return SW_OK;
  default:
    blind();
    return SW_OK;
  }
}

#endif
