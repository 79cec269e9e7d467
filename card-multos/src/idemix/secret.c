#include "secret.h"

#include "../traces.h"

#if WITH_IDEMIX

const BYTE *secret_of_current(void) {
  return CURRENT_SECRET;
}

/* A derived secret lies at the end of the last page of v, which v does not fill. */
void secret_choose(void) {
  BYTE *input = pub.as.element[1];
  Place place;

  if (session.pins & PIN_USER) {
    traces_add_key(CURRENT_TYPE->fingerprint);
    return;
  }
  copy(input, master_secret, SCALAR_BYTES);
  copy(input + SCALAR_BYTES, CURRENT_TYPE->fingerprint, HASH_BYTES);
  sha256(pub.digest, input, SCALAR_BYTES + HASH_BYTES);
  pub.digest[0] &= SECRET_TOP_BITS;

  place.page = pool_skip(CURRENT_DIRECTORY->own_page, PAGES_FOR(SIZES->v));
  place.offset = PAGE_BYTES - SCALAR_BYTES;
  store_digest(pool_address(&place));
  store_draft(&SECRET_PLACE, &place, sizeof place);
}

#endif
