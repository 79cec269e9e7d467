#include "keys.h"

#include "bytes.h"
#include "reply.h"

#if WITH_OPERATOR

#define DESK_PREFIX_BYTES 16

typedef struct {
  BYTE code[AES_BYTES];
  BOOL set;
} LossCode;

#pragma melstatic

ChannelKeys channel_keys;
static LossCode loss;

void keys_draw_loss_code(void) {
  bytes_random(pub.digest, AES_BYTES);
  store_draft(loss.code, pub.digest, AES_BYTES);
}

const BYTE *keys_loss_code(void) {
  return loss.code;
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
  sha256(pub.as.data, loss.code, AES_BYTES);
  reply_ready(HASH_BYTES);
  return SW_OK;
}

Status command_set_key(void) {
  BYTE *key = pub.as.data;

  if (session.length != (APDU_P2 == KEY_DESK ? DESK_MODULUS_BYTES : AES_BYTES)) {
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
    ((LossCode *)key)->set = TRUE;
    store(&loss, key, sizeof loss);
    break;
  default:
    store(channel_keys.gate[APDU_P2], key, AES_BYTES);
  }
  session.keys |= (BYTE)(1 << APDU_P2);
  return SW_OK;
}

#endif
