/* One APDU from start to end: its class, chaining, secure messaging, and a part of the reply. */
#include "bytes.h"
#include "channel.h"
#include "dispatch.h"
#include "issuance.h"
#include "reply.h"

#pragma attribute("aid", "F0 56 45 49 4C 43 41 52 44 01")
#pragma attribute("dir", "61 16 4F 0A F0 56 45 49 4C 43 41 52 44 01 50 08 56 65 69 6C 63 61 72 64")
#pragma attribute("fci", "6F 0C 84 0A F0 56 45 49 4C 43 41 52 44 01")

#define WIPE_BYTES ((sizeof pub - DATA_BYTES + 3) / 4)
#define WIPE_FROM(offset) block_clear(WIPE_BYTES, (BYTE *)&pub + (offset))

/* Ends the command. Others can read public memory from here on, so only the reply stays in it. */
static void leave(Status status) {
  WORD length = session.reply.ready;

  copy(pub.as.data + length, zeros, ZERO_BYTES);
  WIPE_FROM(DATA_BYTES);
  WIPE_FROM(DATA_BYTES + WIPE_BYTES);
  WIPE_FROM(DATA_BYTES + 2 * WIPE_BYTES);
  WIPE_FROM(sizeof pub - WIPE_BYTES);
  session.reply.ready = 0;
  apdu_exit(status, length);
}

/* A fault below the level of commands ends all that was under way. */
static Status break_off(Status status) {
  session.chain.open = FALSE;
  reply_drop();
  issuance_abandon();
  channel_close();
  return status;
}

/* Puts the next part of the reply in public memory, and gives the APDU's status. */
static Status send_part(Status status) {
#if WITH_OPERATOR
  if (session.reply.secured) {
    reply_fill(SEGMENT_DATA_BYTES);
    channel_wrap(reply_pending() ? SW_MORE : status);
    return reply_pending() ? SW_MORE : SW_OK;
  }
#endif
  reply_fill(DATA_BYTES);
  return reply_pending() ? SW_MORE : status;
}

static BOOL continues_chain(void) {
  const BYTE *header = session.chain.header;

  return header[0] == (APDU_CLA | CLA_CHAINED) && header[1] == APDU_INS && header[2] == APDU_P1 &&
         header[3] == APDU_P2;
}

/* Adds this APDU to the chain. After the last, public memory has the whole command. */
static BOOL extend_chain(void) {
  if (!session.chain.open) {
    session.chain.header[0] = APDU_CLA;
    session.chain.header[1] = APDU_INS;
    session.chain.header[2] = APDU_P1;
    session.chain.header[3] = APDU_P2;
    session.chain.length = 0;
  }
  if (session.length > CHAIN_BYTES - session.chain.length) {
    return FALSE;
  }
  if (session.length != 0) {
    copy(session.work.chain + session.chain.length, pub.as.data, session.length);
    session.chain.length += session.length;
  }
  session.chain.open = (APDU_CLA & CLA_CHAINED) != 0;
  if (!session.chain.open) {
    copy(pub.as.data, session.work.chain, CHAIN_BYTES);
    session.length = session.chain.length;
  }
  return TRUE;
}

/* Takes in any APDU but GET RESPONSE. A refusal here closes the channel, and goes out bare. */
static Status receive(void) {
  if (reply_pending()) {
    reply_drop();
    channel_close();
  }
  session.length = apdu_receive();
  if ((APDU_CLA & CLA_CHAINED) | session.chain.open) {
    if (!extend_chain()) {
      return SW_WRONG_LENGTH;
    }
    if (session.chain.open) {
      return SW_OK;
    }
  }
  session.reply.secured = (APDU_CLA & CLA_SECURED) != 0;
  if (session.reply.secured) {
    return channel_unwrap() ? SW_OK : SW_CHANNEL_FAILED;
  }
  channel_close();
  return SW_OK;
}

void main(void) {
  BYTE unchained = APDU_CLA & ~(CLA_OWN | CLA_CHAINED);
  Status status;

  if ((unchained != 0) & (unchained != CLA_SECURED)) {
    status = break_off(SW_UNKNOWN_CLASS);
  } else if (session.chain.open && !continues_chain()) {
    status = break_off(SW_CHAIN_BROKEN);
  } else if (APDU_INS == INS_GET_RESPONSE) {
    apdu_receive_nothing();
    status = reply_pending() ? send_part(SW_OK) : break_off(SW_WRONG_STATE);
  } else if ((status = receive()) != SW_OK) {
    break_off(status);
  } else if (!session.chain.open) {
    status = send_part(dispatch());
  }
  leave(status);
}
