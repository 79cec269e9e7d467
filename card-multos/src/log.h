/* The holder's log of the latest showings. */
#ifndef LOG_H
#define LOG_H

#include "memory.h"

#define PLACE_BYTES 8           /* station and time */
#define LOG_ASKED_ABOUT 0x8000U /* in a mask: its attribute was not disclosed */

#if WITH_LOG

typedef struct {
  BOOL on;
  BYTE count;
  BYTE draft; /* the record of the ring that is not among them */
} LogState;

extern LogState log_state;
#define log_is_on() (log_state.on)

/*
 * If the log is on, the first writes a record where no
 * reader sees it yet, and the second adds it with one atomic write, which may be part of a
 * transaction. The subject is a type id, or the W of a pseudonym.
 */
void log_draft(const BYTE *subject, WORD mask, const BYTE *place);
void log_publish(void);

/* Both, for a statement of a compound proof. */
void log_add(const BYTE *subject, WORD mask);

/* The first forgets all records with one atomic write, and the second then overwrites them. */
void log_turn_off(void);
void log_wipe(void);

Status command_log(void);

#else

#define log_is_on() FALSE
#define log_draft(subject, mask, place) ((void)(mask))
#define log_add(subject, mask) ((void)(subject), (void)(mask))
#define log_publish() ((void)0)
#define log_turn_off() ((void)0)
#define log_wipe() ((void)0)

#endif

#endif
