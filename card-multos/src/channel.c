#include "channel.h"

#include "bytes.h"
#include "cmac.h"
#include "keys.h"
#include "reply.h"
#include "traces.h"

#if WITH_OPERATOR

#define CHANNEL session.channel

#define TAG_PLAIN 0x81
#define TAG_CRYPTOGRAM 0x87
#define TAG_MAC 0x8E
#define TAG_STATUS 0x99
#define PADDING_INDICATOR 0x01
#define MAC_BYTES SECRET_BYTES
#define MAC_OBJECT_BYTES (2 + MAC_BYTES)
#define LAST_COUNTER 30000

/* As P2 of OPEN CHANNEL names them. The low bit picks the gate key. */
#define OPEN_AS_DESK 2
#define OPEN_AS_HOLDER 4

/* Behind the longest command: what the MAC covers, from the counter's block on. */
#define MAC_INPUT (pub.as.data + 2 * ELEMENT_BYTES)

/* A quick channel's SSC starts with this much of the card's nonce, and then of the latest MAC. */
#define CHAINED_BYTES (AES_BYTES - 2)
#define LATEST_MAC CHANNEL.mac_key
#define QUICK_CIPHER_LABEL 3

#pragma melstatic

static const BYTE desk_exponent[3] = {0x01, 0x00, 0x01};

void channel_close(void) {
  if (CHANNEL.role != ROLE_NONE) {
    block_clear(sizeof CHANNEL, (BYTE *)&CHANNEL);
    session.pins = 0;
  }
}

/* RSA-KEM: queues r^65537 for the desk, and gives B = CMAC(gate key, r). */
static void agree_with_desk(BYTE *base_key, const BYTE *gate_key) {
  BYTE *r = pub.as.element[1];

  /* The modulus starts with 16 bytes FF, so one draw in 2^128 fails. */
  do {
    bytes_random(r, DESK_MODULUS_BYTES);
  } while (!bytes_below(r, channel_keys.desk, DESK_MODULUS_BYTES));
  power_public(session.work.queue, r, desk_exponent, sizeof desk_exponent, channel_keys.desk,
               DESK_MODULUS_BYTES);
  reply_with(session.work.queue, DESK_MODULUS_BYTES, reply_end);
  cmac(base_key, gate_key, r, DESK_MODULUS_BYTES);
}

/* K_i = CMAC(B, i || P2 || 00 || terminal nonce || card nonce || 01 00) */
static void derive_key(BYTE *out, const BYTE *base_key, BYTE i) {
  BYTE *input = MAC_INPUT;

  input[0] = i;
  input[1] = APDU_P2;
  input[2] = 0;
  copy(input + 3, pub.as.data, 2 * NONCE_BYTES);
  PUT_WORD(input + 3 + 2 * NONCE_BYTES, 2 * 8 * AES_BYTES);
  cmac(out, base_key, input, 5 + 2 * NONCE_BYTES);
}

void channel_start(BYTE role, const BYTE *keys) {
  copy(CHANNEL.cipher_key, keys, AES_BYTES);
  copy(CHANNEL.mac_key, keys + AES_BYTES, AES_BYTES);
  cmac_subkey(CHANNEL.mac_subkey, CHANNEL.mac_key);
  CHANNEL.counter = 0;
  CHANNEL.role = role;
}

Status command_open_channel(void) {
  const BYTE *base_key = channel_keys.gate[APDU_P2 & 1];
  BYTE *card_nonce = pub.as.data + NONCE_BYTES;
  BYTE *keys = card_nonce + NONCE_BYTES;
  BYTE role = ROLE_GATE;

  bytes_random(card_nonce, NONCE_BYTES);
  if (APDU_P2 == OPEN_AS_HOLDER) {
    traces_guess();
    base_key = channel_keys.holder;
    role = ROLE_HOLDER;
  } else if (APDU_P2 >= OPEN_AS_DESK) {
    agree_with_desk(pub.as.element[3], base_key);
    base_key = pub.as.element[3];
    role = ROLE_CALLER;
  }
  derive_key(keys, base_key, 1);
  derive_key(keys + AES_BYTES, base_key, 2);
  channel_start(role, keys);

  copy(pub.as.data, card_nonce, NONCE_BYTES);
  reply_ready(NONCE_BYTES);
  return SW_OK;
}

#if WITH_GATES

Status command_greet(void) {
  bytes_random(LATEST_MAC, AES_BYTES);
  CHANNEL.stored_key = 1;
  CHANNEL.counter = 0;
  CHANNEL.role = ROLE_GATE;
  copy(pub.as.data, LATEST_MAC, CHAINED_BYTES);
  reply_ready(CHAINED_BYTES);
  return SW_OK;
}

#endif

/* K_2 is the gate key that P1 names, and K_1 = CMAC(that key, 03). */
static void choose_stored_key(void) {
  const BYTE *key = channel_keys.gate[APDU_P1 & 1];

  CHANNEL.stored_key += APDU_P1 & 1;
  MAC_INPUT[0] = QUICK_CIPHER_LABEL;
  cmac(CHANNEL.cipher_key, key, MAC_INPUT, 1);
  cmac_subkey(CHANNEL.mac_subkey, key);
}

static void put_counter(BYTE *block) {
  copy(block, CHANNEL.stored_key ? LATEST_MAC : zeros, CHAINED_BYTES);
  PUT_WORD(block + AES_BYTES - 2, CHANNEL.counter);
}

/* Writes a tag and a minimal BER length, and gives the bytes that they take. */
static BYTE put_header(BYTE *to, BYTE tag, WORD length) {
  BYTE extra = (BYTE)((length > 0x7F) + (length > 0xFF));

  to[0] = tag;
  to[1] = 0x80 | extra;
  to[2] = (BYTE)(length >> 8);
  to[1 + extra] = (BYTE)length;
  return 2 + extra;
}

/* Pads the first `length` bytes of MAC_INPUT, with the counter put in, and gives their MAC. */
static const BYTE *authenticate(WORD length) {
  BYTE stored = CHANNEL.stored_key;
  const BYTE *mac;

  put_counter(MAC_INPUT);
  mac = cmac_blocks(stored ? channel_keys.gate[stored - 1] : CHANNEL.mac_key, CHANNEL.mac_subkey,
                    MAC_INPUT, cmac_pad(MAC_INPUT, length));
  if (stored) {
    copy(LATEST_MAC, mac, CHAINED_BYTES);
  }
  return mac;
}

/* MAC(SSC || pad(CLA INS P1 P2) || pad(object)) */
static BOOL command_is_authentic(WORD object_length) {
  const BYTE *mac = pub.as.data + object_length;
  BYTE *header = MAC_INPUT + AES_BYTES;
  BOOL names_key = (CHANNEL.stored_key != 0) & (CHANNEL.counter == 1);

  if (names_key) {
    choose_stored_key();
  }
  header[0] = APDU_CLA;
  header[1] = APDU_INS;
  header[2] = APDU_P1;
  header[3] = APDU_P2;
  if (names_key) {
    APDU_P1 &= 0xFE;
  }
  cmac_pad(header, 4);
  copy(header + AES_BYTES, pub.as.data, object_length);
  return (mac[0] == TAG_MAC) & (mac[1] == MAC_BYTES) &
         secrets_equal(mac + 2, authenticate(2 * AES_BYTES + object_length));
}

/* The MAC has been checked, so a refusal here is no padding oracle. */
static BOOL decrypt_command(const BYTE *value, WORD length) {
  BYTE *iv = MAC_INPUT;
  WORD last_block;

  if (length % AES_BYTES != 1 || length == 1 || value[0] != PADDING_INDICATOR) {
    return FALSE;
  }
  if ((CHANNEL.role == ROLE_HOLDER) & (CHANNEL.counter == 1)) {
    traces_visit(TRACE_HOLDER_VISITS); /* this first MAC has shown that the code was right */
  }
  length--;
  copy(pub.as.data, value + 1, length);
  put_counter(iv);
  aes_encrypt(iv, AES_BYTES, zeros, CHANNEL.cipher_key);
  aes_decrypt(pub.as.data, length, iv, CHANNEL.cipher_key);

  last_block = length - AES_BYTES;
  do {
    length--;
  } while ((pub.as.data[length] == 0) & (length != last_block));
  session.length = length;
  return pub.as.data[length] == 0x80;
}

BOOL channel_unwrap(void) {
  BYTE tag = CHANNEL.role == ROLE_GATE ? TAG_PLAIN : TAG_CRYPTOGRAM;
  WORD object_length = session.length - MAC_OBJECT_BYTES;
  BYTE header_length;
  WORD length;

  if (CHANNEL.role == ROLE_NONE || CHANNEL.counter >= LAST_COUNTER ||
      session.length < 2 + MAC_OBJECT_BYTES || session.length > CHAIN_BYTES) {
    return FALSE;
  }
  CHANNEL.counter++;

  /* The object's own length leaves one header that it may have. */
  length = object_length - 2 - (object_length > 2 + 0x7F) - (object_length > 3 + 0xFF);
  header_length = put_header(session.block, tag, length);
  if (header_length + length != object_length ||
      !bytes_equal(pub.as.data, session.block, header_length) ||
      !command_is_authentic(object_length)) {
    return FALSE;
  }
  if (tag == TAG_CRYPTOGRAM) {
    return decrypt_command(pub.as.data + header_length, length);
  }
  copy(pub.as.data, pub.as.data + header_length, DATA_BYTES);
  session.length = length;
  return TRUE;
}

/* Encrypting SSC as a first block, from a zero IV, leaves the rest chained to IV = AES(K_1, SSC).
 */
static BYTE *put_cryptogram(BYTE *to, WORD length) {
  BYTE *blocks = pub.as.element[1];

  put_counter(blocks);
  copy(blocks + AES_BYTES, pub.as.data, length);
  length = cmac_pad(blocks + AES_BYTES, length);
  aes_encrypt(blocks, AES_BYTES + length, zeros, CHANNEL.cipher_key);

  to += put_header(to, TAG_CRYPTOGRAM, 1 + length);
  *to++ = PADDING_INDICATOR;
  copy(to, blocks + AES_BYTES, length);
  return to + length;
}

WORD channel_wrap(WORD length, Status status) {
  BYTE *objects = MAC_INPUT + AES_BYTES;
  BYTE *end = objects;
  const BYTE *mac;

  CHANNEL.counter++;
  if (length != 0) {
    end = put_cryptogram(end, length);
  }
  end[0] = TAG_STATUS;
  end[1] = 2;
  PUT_WORD(end + 2, status);
  length = (WORD)(end + 4 - objects);

  copy(pub.as.data, objects, length);
  mac = authenticate(AES_BYTES + length);
  end = pub.as.data + length;
  end[0] = TAG_MAC;
  end[1] = MAC_BYTES;
  copy(end + 2, mac, MAC_BYTES);
  return length + MAC_OBJECT_BYTES;
}

#endif
