#include "reply.h"

#include "credential.h"
#include "scheme.h"

void reply_fill(WORD room) {
  BYTE *to = pub.as.data + session.reply.ready;

  room -= session.reply.ready;
  while (session.reply.left < room) {
    if (session.reply.left != 0) {
      copy(to, session.reply.next, session.reply.left);
      to += session.reply.left;
      room -= session.reply.left;
    }
    if (session.reply.source == SOURCE_SCHEME) {
      SCHEME(queue_next());
    } else if (session.reply.source == SOURCE_VALUES) {
      credential_queue_values();
    } else {
      session.reply.left = 0;
      session.reply.ready = (WORD)(to - pub.as.data);
      return;
    }
  }
  copy(to, session.reply.next, room);
  session.reply.next += room;
  session.reply.left -= room;
  session.reply.ready = (WORD)(to + room - pub.as.data);
}
