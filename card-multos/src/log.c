#include "log.h"

#include "bytes.h"
#include "reply.h"

#if WITH_LOG

#define LOG_RECORDS 8
#define LOG_RING (LOG_RECORDS + 1) /* one more, for the draft */

typedef struct {
  BYTE type[8];
  BYTE mask[2];
  BYTE role;
  BYTE place[PLACE_BYTES];
} LogRecord;

#pragma melstatic

LogState log_state;
static LogRecord log_ring[LOG_RING];

void log_draft(const BYTE *subject, WORD mask, const BYTE *place) {
  LogRecord record;

  if (log_state.on) {
    copy(record.type, subject, sizeof record.type);
    PUT_WORD(record.mask, mask);
    record.role = session.channel.role;
    copy(record.place, place, PLACE_BYTES);
    store_draft(log_ring + log_state.draft, &record, sizeof record);
  }
}

void log_publish(void) {
  LogState next;

  if (log_state.on) {
    next.on = TRUE;
    next.count = (BYTE)(log_state.count + (log_state.count != LOG_RECORDS));
    next.draft = (BYTE)((log_state.draft + 1) % LOG_RING);
    store(&log_state, &next, sizeof next);
  }
}

#if WITH_COMPOUND

void log_add(const BYTE *subject, WORD mask) {
  log_draft(subject, mask, zeros);
  log_publish();
}

#endif

void log_turn_off(void) {
  store(&log_state, zeros, sizeof log_state);
}

void log_wipe(void) {
  store_draft(log_ring, zeros, sizeof log_ring);
}

static void read_log(void) {
  LogRecord *reply = (LogRecord *)pub.as.data;
  BYTE age;

  for (age = 0; age != log_state.count; age++) {
    copy(reply + age, log_ring + (log_state.draft + LOG_RECORDS - age) % LOG_RING, sizeof *reply);
  }
  reply_ready(log_state.count * sizeof *reply);
}

Status command_log(void) {
  if (APDU_P2 == 0) {
    read_log();
  } else if (pub.as.data[0] == 0) {
    log_turn_off();
    log_wipe();
  } else if (pub.as.data[0] == 1) {
    store_byte(&log_state.on, TRUE);
  } else {
    return SW_BAD_VALUE;
  }
  return SW_OK;
}

#endif
