/* One APDU from start to end: its class, chaining, and secure messaging. */
#include "channel.h"
#include "dispatch.h"
#include "reply.h"

#pragma attribute("aid", "F0 56 45 49 4C 43 41 52 44 01")
#pragma attribute("dir", "61 16 4F 0A F0 56 45 49 4C 43 41 52 44 01 50 08 56 65 69 6C 63 61 72 64")
#pragma attribute("fci", "6F 0C 84 0A F0 56 45 49 4C 43 41 52 44 01")

#define CLASS_FLAGS (APDU_CLA & ~(CLA_OWN | CLA_CHAINED))
#define CLASS_IS_KNOWN ((CLASS_FLAGS == 0) | (CLASS_FLAGS == CLA_SECURED))

/* A fault below the level of commands ends all that was under way. */
static Status break_off(Status status) {
  session.chain.open = FALSE;
  reply_end();
  session.stage = STAGE_NONE;
  channel_close();
  return status;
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

/* Takes any APDU that does not fetch the next part of a reply. */
static Status receive(void) {
  if (!CLASS_IS_KNOWN) {
    return break_off(SW_UNKNOWN_CLASS);
  }
  if (session.chain.open && !continues_chain()) {
    return break_off(SW_CHAIN_BROKEN);
  }
  if (APDU_INS == INS_GET_RESPONSE) {
    return break_off(SW_WRONG_STATE);
  }
  if (reply_pending()) {
    reply_end();
    channel_close();
  }
  if ((APDU_CLA & CLA_CHAINED) | session.chain.open) {
    if (!extend_chain()) {
      return break_off(SW_WRONG_LENGTH);
    }
    if (session.chain.open) {
      return SW_OK;
    }
  }
  if (!(APDU_CLA & CLA_SECURED)) {
    channel_close();
  } else if (channel_unwrap()) {
    session.reply.overhead = SEGMENT_OVERHEAD;
  } else {
    return break_off(SW_CHANNEL_FAILED);
  }
  return dispatch();
}

/* Most commands are whole, in the clear, and find nothing to end. receive() would pass them on. */
#define IS_ORDINARY                                                                                \
  (((APDU_CLA & ~CLA_OWN) | session.chain.open | session.reply.left | session.channel.role |       \
    (APDU_INS == INS_GET_RESPONSE)) == 0)

void main(void) {
  if ((APDU_INS == INS_GET_RESPONSE) & reply_pending() & CLASS_IS_KNOWN) {
    apdu_receive_nothing();
    reply_send(SW_OK);
  } else {
    session.reply.overhead = 0;
    session.length = apdu_receive();
    if (IS_ORDINARY) {
      reply_send(dispatch());
    } else {
      reply_send(receive());
    }
  }
}
