#include "entry.h"

#include "bytes.h"
#include "cmac.h"
#include "keys.h"
#include "log.h"
#include "reply.h"
#include "scheme.h"
#include "showing.h"
#include "stock.h"

#if WITH_GATES

/* An outcome below these is a candidate's index, with this added if its showing was prepared. */
#define OUTCOME_PREPARED 0x08
#define OUTCOME_UNFINISHED 0x10
#define OUTCOME_UNFINISHED_ELSEWHERE 0x11
#define OUTCOME_PASSED_BACK 0x12
#define OUTCOME_NOTHING_TO_SHOW 0x13
#define OUTCOME_NOT_PREPARED 0x14
#define OUTCOME_TRANSFER 0x15
#define OUTCOME_TOKEN_SPENT 0x16
#define OUTCOME_NOTHING_SPENT 0x17
#define OUTCOME_NO 0x18
#define OUTCOME_YES 0x19

/* P2 of ENTER, and of ASK. */
#define ENTER_PREPARED_ONLY 0
#define ENTER_TO_INSPECT 2
#define ASK_FOR_RETRY 0

#define PASSBACK_SECONDS 600
#define QUESTIONS_AN_ENTRY 5
#define MOST_TRANSFERS 7
#define TIME_BYTES 4
#define TYPE_PREFIX_BYTES 8

/* How far this channel's tap has come: session.channel.tap. */
enum { TAP_IDLE, TAP_MAY_RETRY, TAP_MAY_ACKNOWLEDGE };

/* The audit's counters, in the order of STATUS 4. This card never has a partly prepared showing. */
enum {
  UNPREPARED,
  PARTLY_PREPARED,
  PREPARED,
  TRANSFERS,
  UNACKNOWLEDGED,
  QUESTIONS,
  SHOWS,
  COUNTERS
};

/* ENTER brings this, a count of TransferTerms, those terms, and then Candidates. */
typedef struct {
  BYTE nonce[NONCE_BYTES];
  BYTE gate[4];
  BYTE station[4];
  BYTE time[TIME_BYTES];
} Request;

typedef struct {
  BYTE type[TYPE_PREFIX_BYTES];
  BYTE paid_after[TIME_BYTES];
  BYTE transfers;
} TransferTerm;

typedef struct {
  Query query;
  BYTE context[HASH_BYTES];
} Candidate;

/* The part of an entry that makes it count. It is small, so that it fits a transaction. */
typedef struct {
  BYTE questions; /* that are left; with none, the entry is forgotten */
  BOOL unacknowledged;
  BYTE fare;      /* what a retry is told: OUTCOME_TRANSFER, _TOKEN_SPENT or _NOTHING_SPENT */
  BYTE transfers; /* made since the paid entry */
  BYTE counts[COUNTERS][2];
} Standing;

typedef struct {
  BYTE paid_type[TYPE_PREFIX_BYTES];
  BYTE paid_time[TIME_BYTES];
  Request request;
} Passage;

typedef struct {
  Standing standing;
  Passage passage;
} Entry;

#pragma melstatic

static Entry gate_entry;

#define REQUEST ((const Request *)pub.as.data)
#define TERM_COUNT (pub.as.data[sizeof(Request)])
#define TERMS ((const TransferTerm *)(pub.as.data + sizeof(Request) + 1))
#define NEXT_ENTRY ((Entry *)pub.as.element[1])

/* Every reply starts with outcome || salt || CMAC(loss code, salt). */
static Status give_outcome(BYTE outcome) {
  BYTE *salt = pub.as.data + 1;
  BYTE *tag = salt + AES_BYTES;

  pub.as.data[0] = outcome;
  bytes_random(salt, AES_BYTES);
  copy(tag, salt, AES_BYTES);
  cmac(tag, keys_loss_code(), tag, AES_BYTES);
  reply_ready(1 + 2 * AES_BYTES);
  return SW_OK;
}

/* Adds 0 or 1 to a counter of the draft, which stops at 7FFF. */
static void count(BYTE counter, BOOL amount) {
  BYTE *bytes = NEXT_ENTRY->standing.counts[counter];
  WORD sum = (WORD)(GET_WORD(bytes) + amount);

  sum -= sum >> 15;
  PUT_WORD(bytes, sum);
}

/*
 * Like a PIN try, a question is paid for before it is answered. One that does not `keep` the entry
 * costs all that are left. Gives whether there was one to spend.
 */
static BOOL spend_question(BOOL keep) {
  BOOL remembered = gate_entry.standing.questions != 0;

  store_byte(&gate_entry.standing.questions,
             (BYTE)((gate_entry.standing.questions - 1) * (remembered & keep)));
  return remembered;
}

/* Notes for the audit something that a gate has had outside an entry. */
static void note(BYTE counter) {
  copy(&NEXT_ENTRY->standing, &gate_entry.standing, sizeof(Standing));
  count(counter, TRUE);
  store(&gate_entry.standing, &NEXT_ENTRY->standing, sizeof(Standing));
}

void entry_note_show(void) {
  note(SHOWS);
}

/* These three take the same steps wherever and whenever the last entry was. */
static BOOL is_before(const BYTE *time, const BYTE *other) {
  block_subtract(TIME_BYTES, session.block, time, other);
  return session.block[0] >> 7;
}

static BOOL entry_is_recent(void) {
  const Request *last = &gate_entry.passage.request;
  WORD high;
  WORD low;

  is_before(REQUEST->time, last->time);
  high = GET_WORD(session.block);
  low = GET_WORD(session.block + 2);
  return bytes_equal(REQUEST->station, last->station, sizeof last->station) &
         (((high == 0) & (low < PASSBACK_SECONDS)) |
          ((high == 0xFFFFU) & (low > 0xFFFFU - (PASSBACK_SECONDS - 1))));
}

static BOOL entry_allows_transfer(void) {
  const TransferTerm *term;
  BYTE made = gate_entry.standing.transfers;
  BOOL allowed = FALSE;

  for (term = TERMS; term != TERMS + TERM_COUNT; term++) {
    allowed |= bytes_equal(term->type, gate_entry.passage.paid_type, TYPE_PREFIX_BYTES) &
               is_before(term->paid_after, gate_entry.passage.paid_time) & (made < term->transfers);
  }
  return allowed & (made < MOST_TRANSFERS);
}

/* Drafts the entry that follows the last one, and adds it to a counter. */
static void draft_entry(BYTE fare, BYTE counter) {
  copy(NEXT_ENTRY, &gate_entry, sizeof(Entry));
  count(counter, TRUE);
  count(UNACKNOWLEDGED, NEXT_ENTRY->standing.unacknowledged);
  NEXT_ENTRY->standing.questions = QUESTIONS_AN_ENTRY;
  NEXT_ENTRY->standing.unacknowledged = TRUE;
  NEXT_ENTRY->standing.fare = fare;
  copy(&NEXT_ENTRY->passage.request, REQUEST, sizeof(Request));
  session.channel.tap = TAP_MAY_ACKNOWLEDGE;
}

static Status refuse_second_entry(void) {
  const Request *last = &gate_entry.passage.request;

  note(QUESTIONS);
  session.channel.tap = TAP_MAY_RETRY;
  if (!gate_entry.standing.unacknowledged) {
    return give_outcome(OUTCOME_PASSED_BACK);
  }
  return give_outcome(bytes_equal(REQUEST->gate, last->gate, sizeof last->gate)
                          ? OUTCOME_UNFINISHED
                          : OUTCOME_UNFINISHED_ELSEWHERE);
}

static Status transfer(void) {
  draft_entry(OUTCOME_TRANSFER, TRANSFERS);
  NEXT_ENTRY->standing.transfers++;
  store(&gate_entry, NEXT_ENTRY, sizeof(Entry));
  return give_outcome(OUTCOME_TRANSFER);
}

/* Spends the item, and records the entry and the log's line: all or none. */
static void record_entry(const Item *item, BOOL prepared) {
  BOOL paid = SCHEME_USES_TOKENS;

  draft_entry(paid ? OUTCOME_TOKEN_SPENT : OUTCOME_NOTHING_SPENT, prepared ? PREPARED : UNPREPARED);
  NEXT_ENTRY->standing.transfers = paid ? 0 : MOST_TRANSFERS;
  copy(NEXT_ENTRY->passage.paid_type, CURRENT_DIRECTORY->type_id, TYPE_PREFIX_BYTES);
  copy(NEXT_ENTRY->passage.paid_time, REQUEST->time, TIME_BYTES);
  /* The last entry is forgotten by now, so nothing reads its passage. */
  store_draft(&gate_entry.passage, &NEXT_ENTRY->passage, sizeof(Passage));
  transaction_begin();
  STOCK_SPEND(*item);
  store(&gate_entry.standing, &NEXT_ENTRY->standing, sizeof(Standing));
  log_publish();
  transaction_commit();
}

/* Shows the current credential. An inspector gets a fresh showing, which spends nothing. */
static Status show_candidate(const Candidate *candidate, BYTE index) {
  WORD mask = GET_WORD(candidate->query.mask);
  Status status = showing_check_mask(mask);
  BOOL inspecting = APDU_P2 == ENTER_TO_INSPECT;
  BOOL prepared;
  Item item;

  if (status != SW_OK) {
    return status;
  }
  prepared = !inspecting && stock_pick_showing(&item, mask);
  if (!prepared) {
    if (APDU_P2 == ENTER_PREPARED_ONLY) {
      return give_outcome(OUTCOME_NOT_PREPARED);
    }
    stock_pick_token(&item);
  }
  log_draft(CURRENT_DIRECTORY->type_id, mask, REQUEST->station);
  if (inspecting) {
    log_publish();
  } else {
    record_entry(&item, prepared);
  }
  SCHEME_DO(take_gate_challenge(candidate->context, REQUEST->nonce));
  if (prepared) {
    showing_answer_prepared(item.first, mask);
  } else {
    showing_answer_afresh(item.first, mask);
  }
  return give_outcome((BYTE)(index + prepared * OUTCOME_PREPARED));
}

Status command_enter(void) {
  WORD terms_end = sizeof(Request) + 1 + TERM_COUNT * sizeof(TransferTerm);
  const Candidate *candidate;
  BYTE index = 0;

  if (terms_end >= session.length || (session.length - terms_end) % sizeof(Candidate) != 0) {
    return SW_WRONG_LENGTH;
  }
  session.channel.tap = TAP_IDLE;
  if (APDU_P2 != ENTER_TO_INSPECT) {
    BOOL recent = entry_is_recent();
    BOOL matches = recent | entry_allows_transfer();

    /* A gate that misses loses the entry, or it could search for the last station and time. */
    if (spend_question(matches) & matches) {
      return recent ? refuse_second_entry() : transfer();
    }
  }
  for (candidate = (const Candidate *)(pub.as.data + terms_end);
       (const BYTE *)candidate != pub.as.data + session.length; candidate++, index++) {
    if (showing_open(candidate->query.type) &&
        (!SCHEME_USES_TOKENS || (APDU_P2 != ENTER_TO_INSPECT && stock_has_token()))) {
      return show_candidate(candidate, index);
    }
  }
  return give_outcome(OUTCOME_NOTHING_TO_SHOW);
}

/* The data is salt || the first half of SHA-256(salt || the nonce that the gate asks about). */
static BOOL entry_has_nonce(void) {
  BYTE *message = pub.as.element[2];

  copy(message, pub.as.data, NONCE_BYTES);
  copy(message + NONCE_BYTES, gate_entry.passage.request.nonce, NONCE_BYTES);
  sha256(pub.digest, message, 2 * NONCE_BYTES);
  return bytes_equal(pub.digest, pub.as.data + NONCE_BYTES, NONCE_BYTES);
}

/* The data is nonce || time. An entry counts if it was admitted, or at least paid for. */
static BOOL entry_was_after(void) {
  return is_before(pub.as.data + NONCE_BYTES, gate_entry.passage.request.time) &
         (!gate_entry.standing.unacknowledged |
          (gate_entry.standing.fare != OUTCOME_NOTHING_SPENT));
}

Status command_ask(void) {
  BOOL retry = APDU_P2 == ASK_FOR_RETRY;
  BOOL remembered;

  if (session.length != NONCE_BYTES + (retry ? NONCE_BYTES : TIME_BYTES)) {
    return SW_WRONG_LENGTH;
  }
  if (retry && session.channel.tap != TAP_MAY_RETRY) {
    return SW_WRONG_STATE;
  }
  remembered = spend_question(TRUE);
  note(QUESTIONS);
  if (!(remembered & (retry ? entry_has_nonce() : entry_was_after()))) {
    return give_outcome(OUTCOME_NO);
  }
  if (!retry) {
    return give_outcome(OUTCOME_YES);
  }
  session.channel.tap = TAP_MAY_ACKNOWLEDGE;
  return give_outcome(gate_entry.standing.fare);
}

/*
 * One write. The entry of a rider who was turned away is forgotten. Another gets its questions
 * back, once, so that a torn tap does not cost those that a transfer or an inspector needs.
 */
Status command_acknowledge(void) {
  const Standing *standing = &gate_entry.standing;
  BYTE next[2];

  if (session.channel.tap != TAP_MAY_ACKNOWLEDGE) {
    return SW_WRONG_STATE;
  }
  next[0] = APDU_P2 != 0 ? 0 : standing->unacknowledged ? QUESTIONS_AN_ENTRY : standing->questions;
  next[1] = FALSE;
  store(&gate_entry.standing, next, sizeof next);
  session.channel.tap = TAP_IDLE;
  return SW_OK;
}

Status entry_report(void) {
  copy(&NEXT_ENTRY->standing, &gate_entry.standing, sizeof(Standing));
  count(UNACKNOWLEDGED, NEXT_ENTRY->standing.unacknowledged);
  copy(pub.as.data, NEXT_ENTRY->standing.counts, sizeof NEXT_ENTRY->standing.counts);
  reply_ready(sizeof NEXT_ENTRY->standing.counts);
  return SW_OK;
}

#endif
