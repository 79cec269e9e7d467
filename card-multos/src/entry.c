#include "entry.h"

#include "allocator.h"
#include "cmac.h"
#include "keys.h"
#include "log.h"
#include "reply.h"
#include "scheme.h"
#include "showing.h"
#include "stock.h"

#if WITH_GATES

#define OUTCOME_UNFINISHED 0x10
#define OUTCOME_UNFINISHED_ELSEWHERE 0x11
#define OUTCOME_PASSED_BACK 0x12
#define OUTCOME_NOTHING_TO_SHOW 0x13
#define OUTCOME_NOT_PREPARED 0x14

#define PASSBACK_SECONDS 600
#define MOST_CANDIDATES 2

typedef struct {
  Query query;
  BYTE context[HASH_BYTES];
} Candidate;

typedef struct {
  BYTE nonce[NONCE_BYTES];
  BYTE gate[4];
  BYTE station[4];
  BYTE time[4];
  Candidate candidates[MOST_CANDIDATES];
} Request;

/* How a reply with a showing starts. */
typedef struct {
  BYTE candidate;
  BYTE salt[AES_BYTES];
  BYTE tag[AES_BYTES];
} Admission;

typedef struct {
  Admission admission;
  BYTE length;
  Request request;
} Entry;

typedef struct {
  BYTE showing; /* NO_PAGE once acknowledged */
  BOOL kept;
  BYTE slot;
} EntryState;

#pragma melstatic

static EntryState entry_state;
static Entry last_entry; /* overwritten only after entry_state has let go of it */

#define REQUEST ((const Request *)pub.as.data)
#define REQUEST_BYTES(candidates)                                                                  \
  (sizeof(Request) - (MOST_CANDIDATES - (candidates)) * sizeof(Candidate))

BYTE entry_showing(void) {
  return entry_state.showing;
}

void entry_release(const Slot *slot) {
  if (entry_state.showing != NO_PAGE && slots + entry_state.slot == slot) {
    store_byte(&entry_state.showing, NO_PAGE);
  }
}

/* Lets go of the showing and, unless the entry is kept for passback, forgets it. One write. */
static void end_entry(BOOL keep) {
  EntryState next;

  copy(&next, &entry_state, sizeof next);
  next.showing = NO_PAGE;
  next.kept &= keep;
  store(&entry_state, &next, sizeof next);
}

static Status give_outcome(BYTE outcome) {
  pub.as.data[0] = outcome;
  reply_ready(1);
  return SW_OK;
}

/* The stored entry alone decides the challenge, so its showing never answers a second one. */
static Status answer_entry(void) {
  const Entry *entry = &last_entry;
  const Candidate *candidate = entry->request.candidates + entry->admission.candidate;

  credential_open(slots + entry_state.slot);
  SCHEME_DO(take_gate_challenge(candidate->context, entry->request.nonce));
  showing_answer_prepared(entry_state.showing, GET_WORD(candidate->query.mask));
  copy(pub.as.data, &entry->admission, sizeof(Admission));
  reply_ready(sizeof(Admission));
  session.channel.entered = TRUE;
  return SW_OK;
}

/* These two take the same steps wherever and whenever the last entry was. */
static BOOL repeats_entry(void) {
  return (entry_state.showing != NO_PAGE) & (last_entry.length == session.length) &
         bytes_equal(pub.as.data, (const BYTE *)&last_entry.request, session.length);
}

static BOOL entry_is_recent(void) {
  const Request *last = &last_entry.request;
  const BYTE *difference = session.block;
  WORD high;
  WORD low;

  block_subtract(sizeof last->time, session.block, REQUEST->time, last->time);
  high = GET_WORD(difference);
  low = GET_WORD(difference + 2);
  return entry_state.kept & bytes_equal(REQUEST->station, last->station, sizeof last->station) &
         (((high == 0) & (low < PASSBACK_SECONDS)) |
          ((high == 0xFFFFU) & (low > 0xFFFFU - (PASSBACK_SECONDS - 1))));
}

static Status refuse_recent(void) {
  const Request *last = &last_entry.request;

  if (entry_state.showing == NO_PAGE) {
    return give_outcome(OUTCOME_PASSED_BACK);
  }
  if (!bytes_equal(REQUEST->gate, last->gate, sizeof last->gate)) {
    return give_outcome(OUTCOME_UNFINISHED_ELSEWHERE);
  }
  reply_with(last->nonce, NONCE_BYTES, reply_end);
  return give_outcome(OUTCOME_UNFINISHED);
}

/* Writes the request, with a fresh salt and tag = CMAC(loss code, salt || nonce). */
static void draft_entry(BYTE candidate) {
  Entry *entry = (Entry *)pub.as.element[1];
  BYTE *message = pub.as.element[2];

  entry->admission.candidate = candidate;
  bytes_random(entry->admission.salt, AES_BYTES);
  copy(message, entry->admission.salt, AES_BYTES);
  copy(message + AES_BYTES, REQUEST->nonce, NONCE_BYTES);
  cmac(entry->admission.tag, keys_loss_code(), message, AES_BYTES + NONCE_BYTES);
  entry->length = (BYTE)session.length;
  copy(&entry->request, REQUEST, session.length);
  store_draft(&last_entry, entry, sizeof(Entry) - sizeof(Request) + session.length);
}

/* Shows the current credential, from a shelf or from a showing that is prepared just for this. */
static Status enter_with(BYTE candidate) {
  WORD mask = GET_WORD(REQUEST->candidates[candidate].query.mask);
  Status status = showing_check_mask(mask);
  EntryState next;
  BOOL prepared;
  Item item;

  if (status != SW_OK) {
    return status;
  }
  prepared = stock_pick_showing(&item, mask);
  if (prepared) {
    next.showing = item.first;
  } else if (APDU_P2 == 0) {
    return give_outcome(OUTCOME_NOT_PREPARED);
  } else {
    stock_pick_token(&item);
    next.showing = allocator_take(SCHEME(prepared_pages(mask)), item.first, TRUE);
    if (next.showing == NO_PAGE || stock_shelf_for(mask) == NO_SHELF) {
      return SW_NO_ROOM;
    }
  }

  next.kept = TRUE;
  next.slot = (BYTE)(CURRENT_SLOT - slots);
  draft_entry(candidate);
  log_draft(CURRENT_DIRECTORY->type_id, mask, REQUEST->station);
  if (!prepared) {
    SCHEME_DO(prepare(next.showing, item.first, mask));
  }
  transaction_begin();
  stock_move(&item, NO_PAGE);
  store(&entry_state, &next, sizeof next);
  log_publish();
  transaction_commit();
  return answer_entry();
}

Status command_enter(void) {
  BYTE candidate;

  if (session.length != REQUEST_BYTES(1) && session.length != REQUEST_BYTES(2)) {
    return SW_WRONG_LENGTH;
  }
  if (repeats_entry()) {
    return answer_entry();
  }
  if (entry_is_recent()) {
    return refuse_recent();
  }
  /* The gate has missed the last station and time. That costs the entry, or it could search. */
  end_entry(FALSE);
  for (candidate = 0; REQUEST_BYTES(candidate) != session.length; candidate++) {
    if (showing_open(REQUEST->candidates[candidate].query.type) &&
        (!SCHEME_USES_TOKENS || stock_has_token())) {
      return enter_with(candidate);
    }
  }
  return give_outcome(OUTCOME_NOTHING_TO_SHOW);
}

Status command_acknowledge(void) {
  if (!session.channel.entered) {
    return SW_WRONG_STATE;
  }
  end_entry(APDU_P2 == 0);
  session.channel.entered = FALSE;
  return SW_OK;
}

#endif
