/*
 * Replies that are longer than RAM. A command may put some first bytes in public memory, and then
 * names a span and the source that makes the next one. Spans are made only as they are fetched.
 */
#ifndef REPLY_H
#define REPLY_H

#include "memory.h"

enum { SOURCE_NONE, SOURCE_VALUES, SOURCE_SCHEME };
#define SOURCE_VALUES_IF_ANY ((BYTE)(SOURCE_VALUES * (session.showing.disclosed != 0)))

/* The reply starts with this many bytes of pub.as.data: at most 223, which fit any first APDU. */
#define reply_ready(length) (session.reply.ready = (length))

/* It goes on with bytes of session or static memory, which must stay as they are until sent. */
#define reply_span(bytes, length, next_source)                                                     \
  (session.reply.next = (bytes), session.reply.left = (length),                                    \
   session.reply.source = (next_source))

#define reply_pending() ((session.reply.left | session.reply.source) != 0)
#define reply_drop() (session.reply.left = 0, session.reply.source = SOURCE_NONE)

/* Adds to the bytes that are ready until there are `room` of them, or the reply ends. */
void reply_fill(WORD room);

#endif
