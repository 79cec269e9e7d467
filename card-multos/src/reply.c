#include "reply.h"

#include "bytes.h"
#include "channel.h"

void reply_end(void) {
  session.reply.left = 0;
}

Status reply_with(const BYTE *bytes, WORD length, void (*next_span)(void)) {
  reply_span(bytes, length, next_span);
  return SW_OK;
}

void reply_send(Status status) {
  WORD room = DATA_BYTES - session.reply.overhead;
  WORD length = session.reply.ready;
  WORD left;

  session.reply.ready = 0;

  /* Whole spans. 0 - 1 wraps round, so the end of the reply stops the loop too. */
  while ((WORD)((left = session.reply.left) - 1) < room - length) {
    copy(pub.as.data + length, session.reply.next, left);
    length += left;
    session.reply.then();
  }
  if (left != 0) {
    WORD part = room - length;

    copy(pub.as.data + length, session.reply.next,
         part + 1); /* one more, as the part may be empty */
    session.reply.next += part;
    session.reply.left -= part;
    length = room;
    status = SW_MORE;
  }
  if (session.reply.overhead != 0) {
    length = channel_wrap(length, status);
    status = left != 0 ? SW_MORE : SW_OK;
  }

  /* Others can read public memory once the command ends, so only the reply stays in it. */
  clear(pub.as.data + length, ZERO_BYTES - length);
  clear(pub.as.data + ZERO_BYTES, sizeof pub - ZERO_BYTES);
  apdu_exit(status, length);
}
