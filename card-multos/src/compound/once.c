#include "once.h"

#include "statements.h"

#if WITH_COMPOUND

#define MOST_MOVES 100 /* the largest request has 99 responses */
#define TAG_BYTES 4

#pragma melstatic

/* RAM has no room for them. They are salted, so they say nothing once the proof has ended. */
static BYTE move_tags[MOST_MOVES][TAG_BYTES];

BOOL once_note(BYTE named_by) {
  BYTE *input = pub.as.element[2];
  BYTE length = (BYTE)(session.length < named_by ? session.length : named_by);
  BYTE i;

  copy(input, SALT, NONCE_BYTES);
  input[NONCE_BYTES] = APDU_P2;
  copy(input + NONCE_BYTES + 1, pub.as.data, DATA_BYTES);
  sha256(pub.digest, input, NONCE_BYTES + 1 + length);
  for (i = 0; i != session.proof.moves; i++) {
    if (bytes_equal(move_tags[i], pub.digest, TAG_BYTES)) {
      return FALSE;
    }
  }
  if (i == MOST_MOVES) {
    return FALSE;
  }
  store_draft(move_tags[session.proof.moves++], pub.digest, TAG_BYTES);
  return TRUE;
}

#endif
