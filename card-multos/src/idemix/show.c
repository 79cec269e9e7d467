/*
 * Idemix: the prover. All products are modulo n, and attribute 0 is the master secret s.
 *
 * A prepared showing holds A', Z~, each batch of short masks, v~ and w, in the order in which a tap
 * reads them. A fresh showing gets the same numbers from its seed instead.
 */
#include "../card.h"
#include "../number.h"
#include "../reply.h"
#include "../scheme.h"
#include "challenge.h"
#include "masks.h"
#include "parts.h"
#include "powers.h"

#if WITH_IDEMIX

#define A_PRIME pub.as.element[0]
#define Z_MASK pub.as.element[1]
#define HIDDEN_WITH_S(mask) ((WORD)((MASK_ALL(CURRENT_TYPE->count) | 1) ^ (mask)))

/* Draws a seed, and computes A_PRIME and Z_MASK from it. */
static void commit_to_masks(WORD hidden) {
  const IdemixSizes *sizes = SIZES;
  BYTE batch = 0;

  masks_draw_seed();

  /* A' = A S^r_A */
  powers_of_s(A_PRIME, masks_derive(VARIABLE_R, sizes->r), sizes->r);
  modular_multiply(A_PRIME, signature_a(), MODULUS, N_BYTES);

  /* Z~ = S^v~ A'^e~ prod R_i^m_i~ */
  powers_of_s(Z_MASK, masks_derive_v(), sizes->v_mask);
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
  Cursor cursor;

  clear_number();
  cursor.page = credential_own_page();
  cursor.offset = SIGNATURE_V_OFFSET;
  pool_read(&cursor, w, sizes->v);
  w[0] |= K_BIT;

  masks_derive(VARIABLE_R, sizes->r);
  block_clear(SCALAR_BYTES, pub.digest);
  pub.digest[SCALAR_BYTES - 1] = E_TOP_BIT;
  number_invert(NUMBER_END, sizes->v);
  number_add_multiple(NUMBER_END, MASK_END, sizes->v, signature_e());
  number_add_multiple(NUMBER_END - shift, MASK_END, sizes->v - shift, pub.digest);
  number_invert(NUMBER_END, sizes->v);
}

BYTE idemix_prepared_pages(WORD mask) {
  const IdemixSizes *sizes = SIZES;
  BYTE hidden = (BYTE)(1 + CURRENT_TYPE->count - MASK_COUNT(mask));
  BYTE batches = (BYTE)((hidden + BATCH_MASKS - 1) / BATCH_MASKS);

  return PAGES_FOR(2 * N_BYTES + batches * sizes->e_reply + hidden * sizes->m_reply +
                   sizes->v_mask + sizes->v);
}

#if WITH_PREPARED

void idemix_prepare(BYTE pages, BYTE token, WORD mask) {
  const IdemixSizes *sizes = SIZES;
  WORD hidden = HIDDEN_WITH_S(mask);
  BYTE batch = 0;
  Cursor cursor;

  (void)token;
  commit_to_masks(hidden);
  cursor.page = pages;
  cursor.offset = 0;
  pool_write(&cursor, A_PRIME, N_BYTES);
  pool_write(&cursor, Z_MASK, N_BYTES);
  do {
    WORD length = masks_batch_length(hidden);
    WORD field;

    masks_derive_batch(batch++, length);
    pool_write(&cursor, BATCH, length);
    for (field = sizes->e_reply; field != length; field += sizes->m_reply) {
      hidden = MASK_REST(hidden);
    }
  } while (hidden != 0);
  pool_write(&cursor, masks_derive_v(), sizes->v_mask);
  compute_w();
  pool_write(&cursor, NUMBER_END - sizes->v, sizes->v);
}

#endif

#if WITH_GATES

void idemix_take_gate_challenge(const BYTE *context, const BYTE *nonce) {
  copy(IDEMIX.context, context, HASH_BYTES);
  copy(IDEMIX.nonce, nonce, NONCE_BYTES);
}

#endif

BOOL idemix_take_challenge(const BYTE *data, WORD length) {
  copy(IDEMIX.context, data, HASH_BYTES);
  copy(IDEMIX.nonce, data + HASH_BYTES, NONCE_BYTES);
  return length == HASH_BYTES + NONCE_BYTES;
}

/* c = H(context, A', Z~, nonce) is fixed here. Any later command drops the responses to it. */
void idemix_show(BYTE pages, WORD mask) {
  WORD width = N_BYTES;

  session.showing.left = HIDDEN_WITH_S(mask);
  session.showing.part = 0;
  if (session.showing.prepared) {
    challenge_of_card(pool_pages[pages], pool_at(pages, width));
    pool_seek(&session.showing.cursor, pages, 2 * width);
    reply_span(pool_pages[pages], width, SOURCE_SCHEME);
  } else {
    commit_to_masks(session.showing.left);
    copy(session.work.queue, A_PRIME, width);
    challenge_of_card(A_PRIME, Z_MASK);
    reply_span(session.work.queue, width, SOURCE_SCHEME);
  }
}

static void queue_batch(void) {
  const IdemixSizes *sizes = SIZES;
  WORD hidden = session.showing.left;
  WORD length = masks_batch_length(hidden);
  const BYTE *start = BATCH + sizes->e_reply;
  BYTE *end = BATCH + sizes->e_reply;

  if (session.showing.prepared) {
    pool_read(&session.showing.cursor, BATCH, length);
  } else {
    masks_derive_batch(session.showing.part, length);
  }
  if (session.showing.part++ == 0) {
    /* c, the form, e^ = e~ + c e*, and s^ = s~ + c s */
    start = session.work.queue;
    copy(session.work.queue, IDEMIX.c, SCALAR_BYTES);
    session.work.queue[SCALAR_BYTES] = session.showing.prepared;
    number_add_product(end, IDEMIX.c, signature_e());
    end += sizes->m_reply;
    number_add_product(end, IDEMIX.c, master_secret);
    hidden--;
  }
  while (end != BATCH + length) {
    /* m_i^ = m_i~ + c m_i */
    end += sizes->m_reply;
    number_add_product(end, IDEMIX.c, credential_exponent(MASK_FIRST(hidden)));
    hidden = MASK_REST(hidden);
  }
  session.showing.left = hidden;
  if (hidden == 0) {
    session.showing.part = PART_W;
  }
  reply_span(start, (WORD)(end - start), SOURCE_SCHEME);
}

/* w^ = v~ + c w */
static void queue_w(void) {
  const IdemixSizes *sizes = SIZES;
  BYTE *response = MASK_END - sizes->v_mask;

  if (session.showing.prepared) {
    clear_number();
    pool_read(&session.showing.cursor, response, sizes->v_mask);
    pool_read(&session.showing.cursor, NUMBER_END - sizes->v, sizes->v);
  } else {
    compute_w();
    masks_derive_v();
  }
  number_add_multiple(MASK_END, NUMBER_END, sizes->v_mask, IDEMIX.c);
  reply_span(response, sizes->v_mask, SOURCE_VALUES_IF_ANY);
}

void idemix_queue_next(void) {
  if (session.showing.part < PART_W) {
    queue_batch();
  } else if (session.showing.part == PART_W) {
    queue_w();
  } else {
    idemix_queue_commitment();
  }
}

#endif
