#include "keys.h"

#include "bytes.h"
#include "reply.h"

#if WITH_OPERATOR

#define DESK_PREFIX_BYTES 16
#define DESK_NOTE_BYTES 64

#pragma melstatic

ChannelKeys channel_keys;
OptionalKey desk_secret;
static OptionalKey loss;
static BYTE desk_note[DESK_NOTE_BYTES]; /* for desks to write and read; the card ignores it */

void keys_personalise(void) {
  bytes_random(pub.digest, AES_BYTES);
  store_draft(loss.key, pub.digest, AES_BYTES);
  store_byte(&desk_secret.set, session.keys >> KEY_DESK_SECRET);
}

const BYTE *keys_loss_code(void) {
  return loss.key;
}

BOOL keys_loss_code_is_set(void) {
  return loss.set;
}

Status keys_report_operator(void) {
  sha256(pub.as.data, channel_keys.gate[0], AES_BYTES);
  sha256(pub.as.data + HASH_BYTES, channel_keys.gate[1], AES_BYTES);
  sha256(pub.as.data + 2 * HASH_BYTES, channel_keys.desk, DESK_MODULUS_BYTES);
  reply_ready(3 * HASH_BYTES);
  return SW_OK;
}

Status keys_report_loss_code(void) {
  if (!loss.set) {
    return SW_WRONG_STATE;
  }
  sha256(pub.as.data, loss.key, AES_BYTES);
  reply_ready(HASH_BYTES);
  return SW_OK;
}

Status keys_report_desk_note(void) {
  return reply_with(desk_note, DESK_NOTE_BYTES, reply_end);
}

static void store_optional(OptionalKey *to) {
  ((OptionalKey *)pub.as.data)->set = TRUE;
  store(to, pub.as.data, sizeof *to);
}

Status command_set_key(void) {
  BYTE *key = pub.as.data;

  if (session.length != (APDU_P2 == KEY_DESK        ? DESK_MODULUS_BYTES
                         : APDU_P2 == KEY_DESK_NOTE ? DESK_NOTE_BYTES
                                                    : AES_BYTES)) {
    return SW_WRONG_LENGTH;
  }
  switch (APDU_P2) {
  case KEY_DESK:
    if (!bytes_equal(key, ones, DESK_PREFIX_BYTES) || !(key[DESK_MODULUS_BYTES - 1] & 1)) {
      return SW_BAD_VALUE;
    }
    store(channel_keys.desk, key, DESK_MODULUS_BYTES);
    break;
  case KEY_HOLDER:
    store(channel_keys.holder, key, AES_BYTES);
    break;
  case KEY_LOSS:
    if (loss.set) {
      return SW_WRONG_STATE;
    }
    store_optional(&loss);
    break;
  case KEY_DESK_SECRET:
    store_optional(&desk_secret);
    break;
  case KEY_DESK_NOTE:
    store(desk_note, key, DESK_NOTE_BYTES);
    break;
  default:
    store(channel_keys.gate[APDU_P2], key, AES_BYTES);
  }
  session.keys |= (BYTE)(1 << APDU_P2);
  return SW_OK;
}

#endif
