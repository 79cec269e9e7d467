/*
 * Just enough of a terminal to carry the fuzzer's commands past chaining and secure messaging. It
 * fails the run on an abend, a status word outside the protocol, or a reply without end.
 */
#include <openssl/sha.h>

#include "fuzz.h"

#define MAX_APDU_DATA 255
#define MAX_REPLY 8192
#define MAC_BYTES 8

#define CLA_CHAINED 0x10
#define CLA_PROTECTED 0x0C
#define INS_SELECT 0xA4
#define INS_OPEN_CHANNEL 0x30
#define INS_PROVE 0x34
#define SW_OK 0x9000
#define SW1_MORE 0x61

typedef struct {
  BYTE bytes[MAX_REPLY];
  size_t length;
} Buffer;

static struct {
  bool open, encrypts;
  BYTE cipherKey[AES_BLOCK], macKey[AES_BLOCK];
  WORD counter;
} channel;

static Buffer reply;
static WORD status;

static StandinBytes contents(const Buffer *buffer) {
  return (StandinBytes){buffer->bytes, buffer->length};
}

static void put(Buffer *buffer, const BYTE *bytes, size_t length) {
  if (length > MAX_REPLY - buffer->length)
    fuzzFail("the reply does not end", contents(buffer));
  memcpy(buffer->bytes + buffer->length, bytes, length);
  buffer->length += length;
}

#define PUT(buffer, ...) put(buffer, (BYTE[]){__VA_ARGS__}, sizeof((BYTE[]){__VA_ARGS__}))

static void pad(Buffer *buffer) {
  PUT(buffer, 0x80);
  while (buffer->length % AES_BLOCK)
    PUT(buffer, 0);
}

/* The protocol's words, and the platform's two for a wrong or missing selection. 6581 is a fault.
 */
static void requireProperStatus(void) {
  static const WORD proper[] = {0x9000, 0x6300, 0x6700, 0x6883, 0x6982, 0x6983, 0x6985,
                                0x6988, 0x6A80, 0x6A81, 0x6A83, 0x6A84, 0x6A86, 0x6A88,
                                0x6A89, 0x6A8A, 0x6A8B, 0x6D00, 0x6E00, 0x6A82, 0x6986};
  bool found = status >> 8 == SW1_MORE || (status >= 0x63C0 && status <= 0x63C4);
  for (size_t i = 0; i < sizeof proper / sizeof *proper; i++)
    found |= status == proper[i];
  if (!found)
    fuzzFail("an improper status", (StandinBytes){(BYTE[]){status >> 8, (BYTE)status}, 2});
}

/* Adds the response's data to the reply. */
static void transmit(StandinBytes apdu) {
  StandinBytes response;
  StandinOutcome outcome = standinProcess(apdu, &response);
  if (outcome == STANDIN_ABENDED)
    fuzzFail((const char *)response.bytes, apdu);
  if (outcome == STANDIN_LOST_POWER) {
    terminalConnect();
    status = 0;
    return;
  }
  put(&reply, response.bytes, response.length - 2);
  status = (WORD)(response.bytes[response.length - 2] << 8 | response.bytes[response.length - 1]);
  requireProperStatus();
}

void terminalSendRaw(StandinBytes apdu) {
  reply.length = 0;
  transmit(apdu);
}

void terminalConnect(void) {
  static const BYTE select[] = "\x00\xA4\x04\x00\x0A\xF0VEILCARD\x01";
  standinReset();
  channel.open = false;
  terminalSendRaw((StandinBytes){select, sizeof select - 1});
}

static void exchange(const BYTE header[4], StandinBytes data) {
  static const BYTE getResponse[] = {0x00, 0xC0, 0, 0, 0};
  do {
    size_t part = data.length > MAX_APDU_DATA ? MAX_APDU_DATA : data.length;
    BYTE apdu[5 + MAX_APDU_DATA] = {header[0], header[1], header[2], header[3], (BYTE)part};
    apdu[0] |= part < data.length ? CLA_CHAINED : 0;
    memcpy(apdu + 5, data.bytes, part);
    terminalSendRaw((StandinBytes){apdu, 5 + part});
    data = (StandinBytes){data.bytes + part, data.length - part};
  } while (data.length > 0 && status == SW_OK);
  for (int parts = 0; status >> 8 == SW1_MORE; parts++) {
    if (parts > 128)
      fuzzFail("the reply does not end", contents(&reply));
    transmit((StandinBytes){getResponse, sizeof getResponse});
  }
}

/* The seeds give the card's key i sixteen bytes of 0x10 + i. */
static void openChannel(BYTE p2, const BYTE *nonce) {
  BYTE key[AES_BLOCK], input[3 + 2 * AES_BLOCK + 2] = {1, p2, 0};
  memset(key, 0x10 + (p2 == 4 ? 3 : p2 % 2), sizeof key);
  if (p2 == 2 || p2 == 3)
    opensslCmac(key, latestBase(), key);
  memcpy(input + 3, nonce, AES_BLOCK);
  memcpy(input + 3 + AES_BLOCK, reply.bytes, AES_BLOCK);
  input[sizeof input - 2] = 1;
  opensslCmac(key, (StandinBytes){input, sizeof input}, channel.cipherKey);
  input[0] = 2;
  opensslCmac(key, (StandinBytes){input, sizeof input}, channel.macKey);
  channel.open = true;
  channel.encrypts = p2 >= 2;
  channel.counter = 0;
}

static void putTagAndLength(Buffer *out, BYTE tag, size_t length) {
  PUT(out, tag);
  if (length > 0xFF)
    PUT(out, 0x82, (BYTE)(length >> 8));
  else if (length > 0x7F)
    PUT(out, 0x81);
  PUT(out, (BYTE)length);
}

static void protect(const BYTE header[4], StandinBytes data, Buffer *out) {
  static Buffer work;
  BYTE counter[AES_BLOCK] = {0}, block[AES_BLOCK];
  counter[14] = (BYTE)(++channel.counter >> 8);
  counter[15] = (BYTE)channel.counter;
  out->length = work.length = 0;
  put(&work, data.bytes, data.length);
  if (channel.encrypts) {
    pad(&work);
    opensslAes(true, channel.cipherKey, NULL, (StandinBytes){counter, AES_BLOCK}, block);
    opensslAes(true, channel.cipherKey, block, contents(&work), work.bytes);
    putTagAndLength(out, 0x87, 1 + work.length);
    PUT(out, 0x01);
  } else {
    putTagAndLength(out, 0x81, work.length);
  }
  put(out, work.bytes, work.length);

  work.length = 0;
  put(&work, counter, AES_BLOCK);
  PUT(&work, header[0] & ~CLA_CHAINED, header[1], header[2], header[3]);
  pad(&work);
  put(&work, out->bytes, out->length);
  pad(&work);
  opensslCmac(channel.macKey, contents(&work), block);
  putTagAndLength(out, 0x8E, MAC_BYTES);
  put(out, block, MAC_BYTES);
}

/* Takes the status from each segment, and keeps the counter in step. */
static void readSegments(void) {
  for (size_t at = 0; at < reply.length;) {
    const BYTE *object = reply.bytes + at;
    size_t extra = object[1] > 0x80 ? object[1] & 3U : 0;
    at += 2 + extra + (extra == 2 ? (size_t)object[2] << 8 | object[3] : object[1 + extra]);
    if (at > reply.length)
      fuzzFail("a malformed protected reply", contents(&reply));
    if (object[0] == 0x99) {
      status = (WORD)(object[2] << 8 | object[3]);
      requireProperStatus();
      channel.counter++;
    }
  }
}

/* The keys that follow from the desk secret, which is key 5, and the proof of them. */
static void proveDeskSecret(BYTE keys[SHA256_DIGEST_LENGTH], BYTE proof[SHA256_DIGEST_LENGTH]) {
  BYTE input[3 * AES_BLOCK];
  memcpy(input, channel.cipherKey, AES_BLOCK);
  memcpy(input + AES_BLOCK, channel.macKey, AES_BLOCK);
  memset(input + 2 * AES_BLOCK, 0x10 + 5, AES_BLOCK);
  SHA256(input, sizeof input, keys);
  SHA256(keys, SHA256_DIGEST_LENGTH, proof);
}

/* Eight zeros in PROVE stand for the true proof. */
void terminalSend(const BYTE header[4], StandinBytes data) {
  static Buffer body;
  if (channel.open && header[1] != INS_SELECT) {
    BYTE outer[] = {header[0] | CLA_PROTECTED, header[1], header[2], header[3]};
    BYTE keys[SHA256_DIGEST_LENGTH], proof[SHA256_DIGEST_LENGTH] = {0};
    bool proves = header[1] == INS_PROVE && data.length == MAC_BYTES &&
                  memcmp(data.bytes, proof, MAC_BYTES) == 0;
    if (proves) {
      proveDeskSecret(keys, proof);
      data.bytes = proof;
    }
    protect(outer, data, &body);
    exchange(outer, contents(&body));
    channel.open = status == SW_OK;
    if (channel.open)
      readSegments();
    if (proves && status == SW_OK) {
      memcpy(channel.cipherKey, keys, AES_BLOCK);
      memcpy(channel.macKey, keys + AES_BLOCK, AES_BLOCK);
      channel.counter = 1;
    }
    return;
  }
  channel.open = false;
  exchange(header, data);
  if (header[1] == INS_OPEN_CHANNEL && status == SW_OK && data.length == AES_BLOCK)
    openChannel(header[3], data.bytes);
}

WORD terminalStatus(void) {
  return status;
}
