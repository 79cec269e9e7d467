#include "dispatch.h"

#include "card.h"
#include "channel.h"
#include "compound/compound.h"
#include "entry.h"
#include "introduction.h"
#include "inventory.h"
#include "issuance.h"
#include "keys.h"
#include "log.h"
#include "pin.h"
#include "showing.h"
#include "traces.h"

#define ISO CLA_ISO
#define OWN CLA_OWN

/* A command is allowed if its cell shares a bit with the verified PINs, or has YES. */
#define NO 0
#define USR PIN_USER
#define ADM PIN_ADMIN
#define PIN (PIN_USER | PIN_ADMIN)
#define YES 4
#define OFF 8    /* the card's state rules it out, whoever asks */
#define OUT 0x10 /* outside a channel */
#define CAL 0x20 /* in a caller's channel, which has the column of no channel */

/* A command ends what is under way, unless it succeeds and goes on with an issuance or a proof. */
#define ISS STAGES_OF_ISSUANCE
#define ALL (STAGES_OF_ISSUANCE | STAGES_OF_PROOF)

typedef struct {
  BYTE ins;
  BYTE cla;
  BYTE first_p2;
  BYTE last_p2;
  BYTE needs[6]; /* by state + role; "clear" is an operator card outside a channel */
  BYTE length;   /* of the data, or 0 if the command checks that itself */
  BYTE keeps;    /* bits of session.stage */
  Status (*run)(void);
} Rule;

static Status left_out(void) {
  return SW_UNSUPPORTED;
}

#if !WITH_PREPARED
#define command_prepare left_out
#endif
#if !WITH_OPERATOR
#define command_set_key left_out
#define command_open_channel left_out
#define command_exchange left_out
#define command_prove left_out
#define keys_report_desk_note left_out
#endif
#if !WITH_GATES
#define command_greet left_out
#define command_enter left_out
#define command_ask left_out
#define entry_report left_out
#define command_acknowledge left_out
#endif
#if !WITH_COMPOUND
#define command_commit left_out
#define command_challenge left_out
#define command_respond left_out
#endif
#if !WITH_LOG
#define command_log left_out
#endif

#pragma melstatic

/* The table of docs/protocol.md. The rows of one instruction stand together, by rising P2. */
/* clang-format off */
static const Rule rules[] = {
  /*                       P2    blank open clear gate desk holder length keeps */
  {INS_ISSUE_BEGIN,  OWN, 0, 0,   {OFF, USR, NO,  NO,  YES, NO }, 0,  0,   command_issue_begin},
  {INS_ISSUE_KEY,    OWN, 0, 255, {OFF, USR, NO,  NO,  YES, NO }, 0,  ISS, command_issue_key},
  {INS_ISSUE_VALUES, OWN, 0, 0,   {OFF, USR, NO,  NO,  YES, NO }, 0,  ISS, command_issue_values},
  {INS_ISSUE_STEP,   OWN, 0, 255, {OFF, USR, NO,  NO,  YES, NO }, 0,  ISS, command_issue_step},
  {INS_PREPARE,      OWN, 0, 1,   {OFF, USR, NO,  NO,  YES, NO }, 34, 0,   command_prepare},
  {INS_SHOW,         OWN, 0, 1,   {OFF, YES, NO,  YES, YES, NO }, 0,  0,   command_show},
  {INS_ENTER,        OWN, 0, 2,   {OFF, NO,  NO,  YES, NO,  NO }, 0,  0,   command_enter},
  {INS_ACKNOWLEDGE,  OWN, 0, 1,   {OFF, NO,  NO,  YES, NO,  NO }, 1,  0,   command_acknowledge},
  {INS_GREET,        OWN, 0, 0,   {OFF, OFF, OUT, NO,  NO,  NO }, 1,  0,   command_greet},
  {INS_OPEN_CHANNEL, OWN, 0, 4,   {OFF, OFF, OUT, NO,  NO,  NO }, 16, 0,   command_open_channel},
  {INS_DESCRIBE,     OWN, 0, 0,   {YES, YES, YES, YES, YES, YES}, 1,  0,   command_describe},
  {INS_COMMIT,       OWN, 0, 8,   {OFF, YES, NO,  NO,  YES, NO }, 0,  ALL, command_commit},
  {INS_RESPOND,      OWN, 0, 7,   {OFF, YES, NO,  NO,  YES, NO }, 0,  ALL, command_respond},
  {INS_CHALLENGE,    OWN, 0, 1,   {OFF, YES, NO,  NO,  YES, NO }, 0,  ALL, command_challenge},
  {INS_VERIFY,       ISO, 1, 1,   {OFF, YES, NO,  NO,  YES, YES}, 8,  0,   command_verify},
  {INS_VERIFY,       ISO, 2, 2,   {OFF, YES, NO,  NO,  YES, NO }, 8,  0,   command_verify},
  {INS_CHANGE_PIN,   ISO, 1, 1,   {OFF, YES, NO,  NO,  YES, YES}, 16, 0,   command_change_pin},
  {INS_CHANGE_PIN,   ISO, 2, 2,   {OFF, YES, NO,  NO,  YES, NO }, 16, 0,   command_change_pin},
  {INS_UNBLOCK,      ISO, 1, 1,   {OFF, YES, NO,  NO,  YES, NO }, 16, 0,   command_unblock},
  {INS_LIST,         OWN, 0, 0,   {OFF, PIN, NO,  NO,  YES, USR}, 1,  0,   command_list},
  {INS_LIST,         OWN, 1, 1,   {OFF, USR, NO,  NO,  USR, USR}, 1,  0,   command_list},
  {INS_REMOVE,       OWN, 0, 0,   {OFF, ADM, NO,  NO,  ADM, NO }, 32, 0,   command_remove},
  {INS_LOG,          OWN, 0, 1,   {OFF, USR, NO,  NO,  USR, USR}, 1,  0,   command_log},
  {INS_STATUS,       OWN, 0, 0,   {YES, PIN, NO,  NO,  YES, USR}, 1,  0,   command_status},
  {INS_STATUS,       OWN, 1, 1,   {OFF, NO,  NO,  NO,  YES, USR}, 1,  0,   command_status},
  {INS_STATUS,       OWN, 2, 2,   {OFF, NO,  NO,  NO,  USR, USR}, 1,  0,   command_status},
  {INS_STATUS,       OWN, 3, 3,   {OFF, USR, NO,  NO,  USR, USR}, 1,  0,   traces_report},
  {INS_STATUS,       OWN, 4, 4,   {OFF, NO,  NO,  NO,  USR, USR}, 1,  0,   entry_report},
  {INS_STATUS,       OWN, 5, 5,   {OFF, NO,  NO,  NO,  YES, NO }, 1,  0,   keys_report_desk_note},
  {INS_SELF_TEST,    OWN, 0, 0,   {YES, PIN, NO,  NO,  YES, USR}, 1,  0,   command_self_test},
  {INS_SET_KEY,      OWN, 0, 2,   {YES, NO,  NO,  NO,  ADM, NO }, 0,  0,   command_set_key},
  {INS_SET_KEY,      OWN, 3, 3,   {YES, NO,  NO,  NO,  NO,  USR}, 0,  0,   command_set_key},
  {INS_SET_KEY,      OWN, 4, 4,   {OFF, NO,  NO,  NO,  NO,  USR}, 0,  0,   command_set_key},
  {INS_SET_KEY,      OWN, 5, 5,   {YES, NO,  NO,  NO,  ADM, NO }, 0,  0,   command_set_key},
  {INS_SET_KEY,      OWN, 6, 6,   {OFF, NO,  NO,  NO,  YES, NO }, 0,  0,   command_set_key},
  {INS_EXCHANGE,     OWN, 0, 0,   {YES, NO,  NO,  NO,  NO,  NO }, 0,  0,   command_exchange},
  {INS_EXCHANGE,     OWN, 1, 2,   {OFF, NO,  CAL, NO,  NO,  NO }, 0,  0,   command_exchange},
  {INS_PROVE,        OWN, 0, 2,   {OFF, NO,  CAL, NO,  NO,  NO }, 8,  0,   command_prove},
  {INS_PERSONALISE,  OWN, 0, 1,   {YES, OFF, OFF, OFF, OFF, OFF}, 16, 0,   command_personalise},
  {INS_ASK,          OWN, 0, 1,   {OFF, NO,  NO,  YES, NO,  NO }, 0,  0,   command_ask},
  {INS_RECEIPT,      OWN, 0, 0,   {OFF, OFF, OUT, NO,  NO,  NO }, 8,  0,   left_out},
  {INS_REFILL,       OWN, 0, 0,   {OFF, OFF, OUT, NO,  NO,  NO }, 1,  0,   left_out},
  {INS_WITNESS,      OWN, 0, 0,   {OFF, USR, NO,  NO,  USR, USR}, 0,  0,   left_out},
  {INS_WITNESS,      OWN, 1, 3,   {OFF, USR, NO,  NO,  USR, NO }, 0,  0,   left_out}
};
/* clang-format on */

#define LAST_RULE (rules + sizeof rules / sizeof *rules - 1)

/* The first eight rows, which are those of an issuance and a showing, need no search. */
#define DIRECT_RULES 8
#define DIRECT_RULE(ins) (rules + (((ins) >> 1 & 3) | ((ins) >> 2 & 4)))

Status dispatch(void) {
  BYTE ins = APDU_INS;
  const Rule *rule = DIRECT_RULE(ins);
  Status status;
  BYTE needs;
  BOOL allowed;

  /* The rule for this instruction and P2, or else the nearest to it. */
  if (rule->ins != ins) {
    rule = rules + DIRECT_RULES - 1;
    do {
      rule++;
    } while ((rule->ins != ins) & (rule != LAST_RULE));
    while (APDU_P2 > rule->last_p2 && rule != LAST_RULE && rule[1].ins == ins) {
      rule++;
    }
  }

  needs = rule->needs[card.state + session.channel.role % ROLE_CALLER];
  allowed = (needs & (YES | session.pins | OUT << session.channel.role / ROLE_CALLER)) != 0;
  if ((rule->ins != ins) | (rule->cla != (APDU_CLA & CLA_OWN))) {
    status = SW_UNKNOWN_INSTRUCTION;
  } else if ((APDU_P1 != 0) | (APDU_P2 < rule->first_p2) | (APDU_P2 > rule->last_p2)) {
    status = SW_WRONG_PARAMETERS;
  } else if ((WORD)(session.length - 1) >= DATA_BYTES) {
    status = SW_WRONG_LENGTH;
  } else if ((allowed == FALSE) | ((rule->length != 0) & (rule->length != session.length))) {
    status = allowed ? SW_WRONG_LENGTH : needs == OFF ? SW_WRONG_STATE : SW_DENIED;
  } else {
    session.stage &= rule->keeps;
    status = rule->run();
  }
  session.stage *= status == SW_OK;
  return status;
}
