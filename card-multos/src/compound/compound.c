#include "compound.h"

#include "../card.h"
#include "../draft.h"
#include "../idemix/masks.h"
#include "../reply.h"
#include "../scheme.h"
#include "once.h"
#include "pseudonym.h"
#include "responses.h"
#include "statements.h"

#if WITH_COMPOUND

#define IDEMIX_SCHEMES (SCHEME_BIT(IDEMIX_1024) | SCHEME_BIT(IDEMIX_2048))
#define CHALLENGE session.work.challenge
#define MOST_PARTS 32
#define DIGEST_OFFSET 10 /* in the input of the challenge */

#define ISSUING STAGE_STEPS

/* What COMMIT and then RESPOND do for each P2 that this card has. */
enum { BEGIN, CREDENTIAL, EQUAL, CONSTANT, PSEUDONYM, ISSUANCE_U, STATEMENTS };
enum { SECRET = STATEMENTS, SIGNATURE_EW, ATTRIBUTE, ISSUANCE_V, MOVES };

typedef struct {
  BYTE stage;  /* the bits of session.stage that it needs */
  BYTE length; /* of its data, if that is fixed */
} Move;

#pragma melstatic

static const Move moves[MOVES] = {{0, 1 + HASH_BYTES + NONCE_BYTES},
                                  {STAGE_COMMIT, sizeof(Query)},
                                  {STAGE_COMMIT, 2 * sizeof(Reference)},
                                  {STAGE_COMMIT, sizeof(Reference) + SCALAR_BYTES},
                                  {STAGE_COMMIT, 0},
                                  {STAGE_COMMIT | ISSUING, HASH_BYTES},
                                  {STAGE_RESPOND, 1},
                                  {STAGE_RESPOND, HASH_BYTES},
                                  {STAGE_RESPOND, sizeof(Reference)},
                                  {STAGE_RESPOND | ISSUING | STAGE_HAS_U, HASH_BYTES}};

/* Pseudonyms need the powers that idemix-2048 needs. */
BYTE compound_self_test(BYTE schemes) {
  if (!(schemes & IDEMIX_SCHEMES) || !scheme_partial_hash_works()) {
    return 0;
  }
  return schemes & SCHEME_BIT(IDEMIX_2048) ? PROOF_COMPOUND | PROOF_PSEUDONYM : PROOF_COMPOUND;
}

static Status begin(void) {
  BYTE scheme = pub.as.data[0];

  if ((scheme != IDEMIX_1024 && scheme != IDEMIX_2048) || !(card.schemes & SCHEME_BIT(scheme))) {
    return SW_UNSUPPORTED;
  }
  session.credential.scheme = scheme;
  session.credential.sizes = scheme_sizes[scheme - 1];
  if ((session.stage & STAGES_OF_ISSUANCE) == ISSUING && session.issuance.index == 0 &&
      session.issuance.draft.scheme == scheme) {
    session.stage = STAGE_COMMIT | ISSUING;
  } else {
    session.stage = STAGE_COMMIT;
  }
  session.proof.secret = 0;
  once_start_statements();
  masks_draw_seed();
  bytes_random(SALT, NONCE_BYTES);

  /* D = SHA-256(salt || data) */
  copy(pub.as.data + NONCE_BYTES, pub.as.data, session.length);
  copy(pub.as.data, SALT, NONCE_BYTES);
  sha256(DIGEST, pub.as.data, NONCE_BYTES + session.length);
  return SW_OK;
}

static Status make_move(BYTE move) {
  BYTE stage = moves[move].stage;

  if (!(card.proofs & (move == PSEUDONYM ? PROOF_PSEUDONYM : PROOF_COMPOUND))) {
    return SW_UNSUPPORTED;
  }
  if (stage & ~session.stage) {
    return SW_WRONG_STATE;
  }
  if (move == PSEUDONYM ? session.length > MOST_SCOPE_BYTES
                        : session.length != moves[move].length) {
    return SW_WRONG_LENGTH;
  }
  if (stage & ISSUING) {
    draft_resume();
  }
  if (stage & STAGE_COMMIT) {
    statement_absorb_command();
  }
  session.showing.disclosed = 0;
  session.showing.prepared = FALSE;
  switch (move) {
  case BEGIN:
    return begin();
  case CREDENTIAL:
    return statement_credential();
  case EQUAL:
    return statement_equal();
  case CONSTANT:
    return statement_constant();
  case PSEUDONYM:
    return statement_pseudonym();
  case ISSUANCE_U:
    return statement_issuance();
  case SECRET:
    return response_secret();
  case SIGNATURE_EW:
    return response_signature();
  case ATTRIBUTE:
    return response_attribute();
  default:
    return response_issuance();
  }
}

Status command_commit(void) {
  return APDU_P2 < STATEMENTS ? make_move(APDU_P2) : SW_UNSUPPORTED;
}

Status command_respond(void) {
  return APDU_P2 < MOVES - SECRET ? make_move(SECRET + APDU_P2) : SW_UNSUPPORTED;
}

Status command_challenge(void) {
  BOOL last = APDU_P2;

  if (!card.proofs) {
    return SW_UNSUPPORTED;
  }
  if (session.stage & STAGE_COMMIT) {
    if (session.length < DIGEST_OFFSET + HASH_BYTES) {
      return SW_WRONG_LENGTH;
    }
    copy(pub.as.data + DIGEST_OFFSET, DIGEST, HASH_BYTES);
    block_clear(sizeof CHALLENGE.hash, (BYTE *)&CHALLENGE.hash);
    CHALLENGE.parts = 0;
    session.stage ^= STAGE_COMMIT | STAGE_CHALLENGE;
  }
  if (!(session.stage & STAGE_CHALLENGE)) {
    return SW_WRONG_STATE;
  }
  if (++CHALLENGE.parts > MOST_PARTS || (!last && session.length != DATA_BYTES)) {
    return SW_WRONG_LENGTH;
  }
  platform_hash_part(IDEMIX.c, &CHALLENGE.hash, pub.as.data, session.length);
  if (last) {
    session.stage ^= STAGE_CHALLENGE | STAGE_RESPOND;
    once_start_responses();
    copy(pub.as.data, IDEMIX.c, SCALAR_BYTES);
    copy(pub.as.data + SCALAR_BYTES, SALT, NONCE_BYTES);
    reply_ready(SCALAR_BYTES + NONCE_BYTES);
  }
  return SW_OK;
}

#endif
