#include "masks.h"

#include "../number.h"

#if WITH_IDEMIX

/* CBC on zeros is OFB. The stream may run on for up to 15 bytes. */
static void derive_at(BYTE *start, BYTE page, BYTE variable, WORD length) {
  BYTE iv[AES_BYTES];

  clear(session.work.queue, QUEUE_BYTES);
  copy(iv, IDEMIX.seed + AES_BYTES, AES_BYTES);
  iv[0] ^= page;
  iv[1] ^= variable;
  aes_encrypt(start, ROUND_UP(length, AES_BYTES), iv, IDEMIX.seed);
}

BYTE *masks_derive(BYTE variable, WORD length) {
  derive_at(MASK_END - length, CURRENT_DIRECTORY->own_page, variable, length);
  return MASK_END - length;
}

BYTE *masks_derive_v(void) {
  BYTE *mask = masks_derive(VARIABLE_V_MASK, SIZES->v_mask);

  mask[0] &= V_TOP_BITS;
  return mask;
}

BYTE *masks_derive_short(const Place *secret, BYTE width) {
  BYTE *response = MASK_END - width;

  derive_at(response + 1, secret->page, secret->offset, width - 1);
  return response;
}

BYTE *masks_derive_m(const Place *secret) {
  return masks_derive_short(secret, SIZES->m_reply);
}

BYTE *masks_respond(const Place *secret, BYTE width) {
  BYTE *response = masks_derive_short(secret, width);

  number_start_products();
  number_add_product(MASK_END, IDEMIX.c,
                     secret == PLACE_OF_S ? session.proof.secret : pool_address(secret));
  return response;
}

WORD masks_batch_length(WORD hidden) {
  const IdemixSizes *sizes = SIZES;
  BYTE count = MASK_COUNT(hidden);

  return (WORD)(sizes->e_reply + sizes->m_reply * (count < BATCH_MASKS ? count : BATCH_MASKS));
}

void masks_derive_batch(BYTE batch, WORD length) {
  const IdemixSizes *sizes = SIZES;
  WORD field = sizes->e_reply;

  derive_at(BATCH, CURRENT_DIRECTORY->own_page, VARIABLE_BATCH + batch, length);
  BATCH[0] = 0;
  do {
    BATCH[field] = 0;
    field += sizes->m_reply;
  } while (field != length);
}

#endif
