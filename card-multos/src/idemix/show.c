/*
 * Idemix: the prover. All products are modulo n, and attribute 0 is the secret s.
 *
 * A prepared showing holds A' and Z~, each batch of short masks, and v~ and w. Each of these groups
 * starts a page. A fresh showing gets the same numbers from its seed instead.
 */
#include "show.h"

#include "../number.h"
#include "../reply.h"
#include "../scheme.h"
#include "challenge.h"
#include "masks.h"
#include "powers.h"
#include "secret.h"

#if WITH_IDEMIX

#define A_PRIME COMMITMENT
#define Z_MASK MASKED

/* Where v~ and w lie together on their way to or from the pool, with w in its place. */
#define LONG_PAIR(sizes) (NUMBER_END - (sizes)->v - (sizes)->v_mask)
#define W_PADDING 55 /* the most zeros that w needs before it, to fill the pieces of w^ */
#define HIDDEN_WITH_S(mask) ((WORD)((MASK_ALL(CURRENT_TYPE->count) | 1) ^ (mask)))

void show_randomise(void) {
  const IdemixSizes *sizes = SIZES;

  /* A' = A S^r_A */
  powers_of_s(A_PRIME, masks_derive(VARIABLE_R, sizes->r), sizes->r);
  powers_times(A_PRIME, SIGNATURE_A);
  powers_of_s(Z_MASK, masks_derive_v(), sizes->v_mask);
}

/* Draws a seed, and computes A' and Z~ = S^v~ A'^e~ prod R_i^m_i~ from it. */
static void commit_to_masks(WORD hidden) {
  const IdemixSizes *sizes = SIZES;
  BYTE batch = 0;

  masks_draw_seed();
  show_randomise();
  do {
    WORD length = masks_batch_length(hidden);
    WORD field;

    masks_derive_batch(batch, length);
    if (batch++ == 0) {
      powers_multiply(Z_MASK, A_PRIME, BATCH + 1, sizes->e_reply - 1);
    }
    for (field = sizes->e_reply; field != length; field += sizes->m_reply) {
      powers_multiply_r(Z_MASK, MASK_FIRST(hidden), BATCH + field + 1, sizes->m_reply - 1);
      hidden = MASK_REST(hidden);
    }
  } while (hidden != 0);
}

/*
 * w = v + 2^K - e r_A, which is positive, ending at NUMBER_END with zeros before it.
 *
 * There is no long subtraction, but x - y = ~(~x + y). And as e = 2^(l_e - 1) + e*, its zero bytes
 * need no multiplying.
 */
static void compute_w(void) {
  const IdemixSizes *sizes = SIZES;
  BYTE *w = NUMBER_END - sizes->v;
  BYTE shift = sizes->e - 1;

  clear(pub.as.respond.number, LONG_BYTES);
  pool_read(w, SIGNATURE_V_PAGE, sizes->v);
  w[0] |= K_BIT;

  masks_derive(VARIABLE_R, sizes->r);
  block_clear(SCALAR_BYTES, pub.digest);
  pub.digest[SCALAR_BYTES - 1] = E_TOP_BIT;
  number_invert(NUMBER_END, sizes->v);
  number_add_multiple(NUMBER_END, MASK_END, sizes->v, SIGNATURE_E);
  number_add_multiple(NUMBER_END - shift, MASK_END, sizes->v - shift, pub.digest);
  number_invert(NUMBER_END, sizes->v);
}

/* The hidden attributes that are left after one batch. */
static WORD after_batch(WORD hidden) {
  BYTE count;

  for (count = 0; count != BATCH_MASKS; count++) {
    hidden = MASK_REST(hidden);
  }
  return hidden;
}

BYTE idemix_prepared_pages(WORD mask) {
  BYTE pages = PAGES_FOR(2 * N_BYTES) + PAGES_FOR(SIZES->v_mask + SIZES->v);
  WORD hidden;

  for (hidden = HIDDEN_WITH_S(mask); hidden != 0; hidden = after_batch(hidden)) {
    pages += PAGES_FOR(masks_batch_length(hidden));
  }
  return pages;
}

#if WITH_PREPARED

void idemix_prepare(BYTE page, BYTE token, WORD mask) {
  const IdemixSizes *sizes = SIZES;
  WORD hidden = HIDDEN_WITH_S(mask);
  const BYTE *v_mask;
  BYTE batch;

  (void)token;
  commit_to_masks(hidden);
  copy(A_PRIME + N_BYTES, Z_MASK, N_BYTES);
  page = pool_write(page, A_PRIME, 2 * N_BYTES);

  for (batch = 0; hidden != 0; hidden = after_batch(hidden)) {
    WORD length = masks_batch_length(hidden);

    masks_derive_batch(batch++, length);
    page = pool_write(page, BATCH, length);
  }

  compute_w();
  v_mask = masks_derive_v();
  copy(LONG_PAIR(sizes), v_mask, sizes->v_mask);
  pool_write(page, LONG_PAIR(sizes), sizes->v_mask + sizes->v);
}

#endif

#if WITH_GATES

void idemix_take_gate_challenge(const BYTE *context, const BYTE *nonce) {
  copy(IDEMIX.context, context, HASH_BYTES);
  copy(IDEMIX.nonce, nonce, NONCE_BYTES);
}

#endif

BOOL idemix_take_challenge(const BYTE *data, WORD length) {
  copy(IDEMIX.context, data, HASH_BYTES + NONCE_BYTES); /* the nonce follows it there too */
  return length == HASH_BYTES + NONCE_BYTES;
}

/* w^ = v~ + c w */
void show_send_w(void) {
  const IdemixSizes *sizes = SIZES;
  WORD length = sizes->v_mask;
  BYTE *response = MASK_END - length;

  if (session.showing.prepared) {
    BYTE *pair = LONG_PAIR(sizes);

    pool_read(pair, session.showing.page, length + sizes->v);
    copy(response, pair, length);
    clear(pair + length - W_PADDING, W_PADDING);
  } else {
    compute_w();
    masks_derive_v();
  }
  number_add_multiple(MASK_END, NUMBER_END, length, IDEMIX.c);
  reply_span(response, length, credential_send_values);
}

/* Gets the next batch of masks ready in the queue, and gives its end. */
static BYTE *load_batch(void) {
  WORD length = masks_batch_length(session.showing.left);

  if (session.showing.prepared) {
    session.showing.page = pool_read(BATCH, session.showing.page, length);
  } else if (!session.showing.batch_is_queued) {
    masks_derive_batch(session.showing.batch++, length);
  }
  number_start_products();
  return BATCH + length;
}

static void send_next_batch(void);

/* m_i^ = m_i~ + c m_i, for each field after the one that ends at `field`. */
static void answer_attributes(const BYTE *start, BYTE *field, const BYTE *end) {
  WORD hidden = session.showing.left;
  BYTE width = SIZES->m_reply;

  for (; field != end; hidden = MASK_REST(hidden)) {
    const Attribute *attribute = CURRENT_DIRECTORY->attributes + MASK_FIRST(hidden);

    field += width;
    number_add_product(field, IDEMIX.c, pool_place(attribute->scalar));
  }
  session.showing.left = hidden;
  reply_span(start, (WORD)(end - start), hidden != 0 ? send_next_batch : show_send_w);
}

static void send_next_batch(void) {
  BYTE *start = BATCH + SIZES->e_reply;

  answer_attributes(start, start, load_batch());
}

/* c, the form, e^ = e~ + c e*, s^ = s~ + c s, and the rest of that batch. */
static void send_first_batch(void) {
  const IdemixSizes *sizes = SIZES;
  const BYTE *end = load_batch();
  BYTE *field = BATCH + sizes->e_reply;

  copy(session.work.queue, IDEMIX.c, SCALAR_BYTES);
  session.work.queue[SCALAR_BYTES] = session.showing.prepared;
  number_add_product(field, IDEMIX.c, SIGNATURE_E);
  field += sizes->m_reply;
  number_add_product(field, IDEMIX.c, CURRENT_SECRET);
  session.showing.left &= ~1U;
  answer_attributes(session.work.queue, field, end);
}

/*
 * A' waits in the reply if it can, so that a single batch need not be derived again. It cannot in
 * ENTER, whose outcome goes there.
 */
void idemix_show_afresh(BYTE token, WORD mask) {
  WORD hidden = HIDDEN_WITH_S(mask);

  (void)token;
  session.showing.left = hidden;
  session.showing.prepared = FALSE;
  commit_to_masks(hidden);
  session.showing.batch = 0;
  session.showing.batch_is_queued =
      (N_BYTES <= MOST_READY_BYTES) & (APDU_INS == INS_SHOW) && MASK_COUNT(hidden) <= BATCH_MASKS;
  if (session.showing.batch_is_queued) {
    challenge_of_card(A_PRIME, Z_MASK);
    reply_ready(N_BYTES);
    send_first_batch();
  } else {
    copy(session.work.queue, A_PRIME, N_BYTES);
    challenge_of_card(A_PRIME, Z_MASK);
    reply_span(session.work.queue, N_BYTES, send_first_batch);
  }
}

/* c = H(context, A', Z~, nonce) is fixed here. Any later command drops the responses to it. */
void idemix_show_prepared(BYTE page, WORD mask) {
  const BYTE *a_prime = pool_pages[page];
  WORD width = N_BYTES;

  session.showing.left = HIDDEN_WITH_S(mask);
  session.showing.prepared = TRUE;
  if (width == PAGE_BYTES) {
    page = pool_links[page];
  }
  session.showing.page = pool_links[page];
  challenge_of_card(a_prime, pool_pages[page] + width % PAGE_BYTES);
  reply_span(a_prime, width, send_first_batch);
}

#endif
