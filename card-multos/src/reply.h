/*
 * Replies that are longer than RAM. A command may put some first bytes in public memory, and then
 * names a span and the function that names the next one. So spans are made only as they are sent.
 */
#ifndef REPLY_H
#define REPLY_H

#include "memory.h"

/* The reply starts with this many bytes of pub.as.data, which must fit any first APDU. */
#define MOST_READY_BYTES 223
#define reply_ready(length) (session.reply.ready = (BYTE)(length))

/*
 * It goes on with bytes of session or static memory, at least one, which must stay as they are
 * until sent. Then `next_span` is called. It must leave the first DATA_BYTES of public memory
 * alone, and name another span or end the reply.
 */
#define reply_span(bytes, length, next_span)                                                       \
  (session.reply.next = (bytes), session.reply.left = (length), session.reply.then = (next_span))

/* The same as a call, which is smaller but slower. Gives SW_OK. */
Status reply_with(const BYTE *bytes, WORD length, void (*next_span)(void));

/* Ends the reply, or drops what is left of it. */
void reply_end(void);

#define reply_pending() (session.reply.left != 0)

/* Ends this APDU with as much of the reply as fits, and with this status if that is all of it. */
void reply_send(Status status);

#endif
