/*
 * U-Prove: the presentation proof, without a Device, pseudonyms or commitments.
 *
 * The digest a and the masks lie in session memory as the reply will, and each mask turns into its
 * response in place. A prepared showing is a copy of them, in front of its token.
 */
#include "../reply.h"
#include "../scheme.h"
#include "scalar.h"
#include "token.h"
#include "transcript.h"

#if WITH_UPROVE

#define PROOF session.work.uprove_show
#define HIDDEN(mask) ((WORD)(MASK_ALL(CURRENT_TYPE->count) ^ (mask)))

/* In place of the three lists of commitments and the three fields of a pseudonym. */
#define UNUSED_FIELD_BYTES 24

static WORD proof_length(WORD mask) {
  return (WORD)(HASH_BYTES + 1 + (1 + CURRENT_TYPE->count - MASK_COUNT(mask)) * SCALAR_BYTES);
}

BYTE uprove_prepared_pages(WORD mask) {
  return PAGES_FOR(proof_length(mask));
}

/* a = H(h^w_0 prod g_i^w_i) */
static void commit_to_hidden(BYTE token, WORD hidden) {
  BYTE *product = pub.as.element[0];
  BYTE *w = PROOF.w[0];

  scalar_draw(w);
  group_power(product, token_h(token), w);
  for (; hidden != 0; hidden = MASK_REST(hidden)) {
    w += SCALAR_BYTES;
    scalar_draw(w);
    group_multiply_power(product, key_generator(MASK_FIRST(hidden)), w);
  }
  transcript_start();
  transcript_element(product);
  transcript_hash();
  copy(PROOF.a, pub.digest, HASH_BYTES);
}

#if WITH_PREPARED

void uprove_prepare(BYTE pages, BYTE token, WORD mask) {
  commit_to_hidden(token, HIDDEN(mask));
  PROOF.form = 0;
  pool_write(pages, session.work.queue, proof_length(mask));
}

#endif

#if WITH_GATES

/* m is context || nonce, and m_d is null. */
void uprove_take_gate_challenge(const BYTE *context, const BYTE *nonce) {
  BYTE *m = PROOF.messages;

  m[0] = HASH_BYTES + NONCE_BYTES;
  copy(m + 1, context, HASH_BYTES);
  copy(m + 1 + HASH_BYTES, nonce, NONCE_BYTES);
  *LV_NEXT(m) = 0;
}

#endif

BOOL uprove_take_challenge(const BYTE *data, WORD length) {
  const BYTE *m_d = LV_NEXT(data);

  if (length < 2 || data[0] > UPROVE_MESSAGE_BYTES || m_d >= data + length ||
      m_d[0] > UPROVE_MESSAGE_BYTES || LV_NEXT(m_d) != data + length) {
    return FALSE;
  }
  copy(PROOF.messages, data, length);
  return TRUE;
}

/* c_p = H(UID_T, a, <D>, <x_i of D>, nothing, m) and c = H(<c_p, m_d>) mod q, in pub.digest. */
static void compute_challenge(const TokenTail *tail, WORD mask) {
  const BYTE *m = PROOF.messages;
  WORD left;

  transcript_start();
  transcript_octets(tail->id, HASH_BYTES);
  transcript_octets(PROOF.a, HASH_BYTES);
  transcript_integer(MASK_COUNT(mask));
  for (left = mask; left != 0; left = MASK_REST(left)) {
    transcript_integer(MASK_FIRST(left));
  }
  transcript_integer(MASK_COUNT(mask));
  for (left = mask; left != 0; left = MASK_REST(left)) {
    BYTE attribute = MASK_FIRST(left);

    transcript_number(credential_scalar(attribute), SCALAR_BYTES);
  }
  clear(pub.as.data + session.length, UNUSED_FIELD_BYTES);
  session.length += UNUSED_FIELD_BYTES;
  transcript_lv(m);
  transcript_hash();

  transcript_start();
  transcript_integer(2);
  transcript_octets(pub.digest, HASH_BYTES);
  transcript_lv(LV_NEXT(m));
  transcript_hash();
  transcript_reduce();
}

static void respond(const TokenTail *tail, WORD hidden) {
  BYTE *c = pub.digest;
  BYTE *minus_c = pub.as.data;
  BYTE *r = PROOF.w[0];

  /* r_0 = c / alpha + w_0 */
  scalar_multiply_add(r, c, tail->key, r);

  /* r_i = w_i - c x_i */
  scalar_negate(minus_c, c);
  for (; hidden != 0; hidden = MASK_REST(hidden)) {
    BYTE attribute = MASK_FIRST(hidden);

    r += SCALAR_BYTES;
    scalar_multiply_add(r, minus_c, credential_scalar(attribute), r);
  }
}

static void send_proof(void) {
  reply_span(session.work.queue, proof_length(session.showing.disclosed), credential_send_values);
}

/* h, z', c' and r' go straight from the token, a page at a time. */
static void send_token(void) {
  WORD left = session.showing.left;
  BYTE page = session.showing.page;

  if (left <= PAGE_BYTES) {
    reply_span(pool_pages[page], left, send_proof);
  } else {
    reply_span(pool_pages[page], PAGE_BYTES, send_token);
    session.showing.left = left - PAGE_BYTES;
    session.showing.page = pool_links[page];
  }
}

/* The queue holds a and the masks. */
static void answer_with_token(BYTE token, WORD mask) {
  const TokenTail *tail = token_tail(token);

  compute_challenge(tail, mask);
  respond(tail, HIDDEN(mask));
  session.showing.page = token;
  session.showing.left = TOKEN_PUBLIC_BYTES;
  send_token();
}

/* The token follows the showing's own pages. */
void uprove_show_prepared(BYTE showing, WORD mask) {
  BYTE token = pool_read(session.work.queue, showing, proof_length(mask));

  PROOF.form = TRUE;
  answer_with_token(token, mask);
}

void uprove_show_afresh(BYTE token, WORD mask) {
  commit_to_hidden(token, HIDDEN(mask));
  PROOF.form = FALSE;
  answer_with_token(token, mask);
}

#endif
