#include "dispatch.h"

#include "card.h"
#include "channel.h"
#include "entry.h"
#include "inventory.h"
#include "issuance.h"
#include "keys.h"
#include "log.h"
#include "pin.h"
#include "showing.h"

#define ISO CLA_ISO
#define OWN CLA_OWN

/* A command is allowed if its cell shares a bit with the verified PINs, or has YES. */
#define NO 0
#define USER PIN_USER
#define ADMIN PIN_ADMIN
#define PIN (PIN_USER | PIN_ADMIN)
#define YES 4
#define NEVER 8 /* the card's state rules it out, whoever asks */

typedef struct {
  BYTE ins;
  BYTE cla;
  BYTE first_p2;
  BYTE last_p2;
  BYTE needs[6]; /* by state + role */
  Status (*run)(void);
} Rule;

#if !(WITH_GATES && WITH_LOG)
static Status left_out(void) {
  return SW_UNSUPPORTED;
}
#endif

#if !WITH_PREPARED
#define command_prepare left_out
#endif
#if !WITH_OPERATOR
#define command_set_key left_out
#define command_open_channel left_out
#endif
#if !WITH_GATES
#define command_enter left_out
#define command_acknowledge left_out
#endif
#if !WITH_LOG
#define command_log left_out
#endif

#pragma melstatic

/*
 * The table of docs/protocol.md, with a tap's commands first, and the rows of one instruction
 * together, by rising P2. "Clear" is an operator card outside a channel.
 */
/* clang-format off */
static const Rule rules[] = {
  /*                       P2       blank  open   clear  gate   desk   holder */
  {INS_SHOW,         OWN, 0, 0,   {NEVER, YES,   NO,    YES,   YES,   NO   }, command_show},
  {INS_ENTER,        OWN, 0, 1,   {NEVER, NO,    NO,    YES,   NO,    NO   }, command_enter},
  {INS_OPEN_CHANNEL, OWN, 0, 4,   {NEVER, NEVER, YES,   NO,    NO,    NO   }, command_open_channel},
  {INS_ACKNOWLEDGE,  OWN, 0, 1,   {NEVER, NO,    NO,    YES,   NO,    NO   }, command_acknowledge},
  {INS_DESCRIBE,     OWN, 0, 0,   {YES,   YES,   YES,   YES,   YES,   YES  }, command_describe},
  {INS_ISSUE_KEY,    OWN, 0, 255, {NEVER, USER,  NO,    NO,    YES,   NO   }, command_issue_key},
  {INS_ISSUE_STEP,   OWN, 0, 255, {NEVER, USER,  NO,    NO,    YES,   NO   }, command_issue_step},
  {INS_ISSUE_VALUES, OWN, 0, 0,   {NEVER, USER,  NO,    NO,    YES,   NO   }, command_issue_values},
  {INS_ISSUE_BEGIN,  OWN, 0, 0,   {NEVER, USER,  NO,    NO,    YES,   NO   }, command_issue_begin},
  {INS_PREPARE,      OWN, 0, 1,   {NEVER, USER,  NO,    NO,    YES,   NO   }, command_prepare},
  {INS_VERIFY,       ISO, 1, 1,   {NEVER, YES,   NO,    NO,    YES,   YES  }, command_verify},
  {INS_VERIFY,       ISO, 2, 2,   {NEVER, YES,   NO,    NO,    YES,   NO   }, command_verify},
  {INS_CHANGE_PIN,   ISO, 1, 1,   {NEVER, YES,   NO,    NO,    YES,   YES  }, command_change_pin},
  {INS_CHANGE_PIN,   ISO, 2, 2,   {NEVER, YES,   NO,    NO,    YES,   NO   }, command_change_pin},
  {INS_UNBLOCK,      ISO, 1, 1,   {NEVER, YES,   NO,    NO,    YES,   NO   }, command_unblock},
  {INS_LIST,         OWN, 0, 0,   {NEVER, PIN,   NO,    NO,    YES,   USER }, command_list},
  {INS_LIST,         OWN, 1, 1,   {NEVER, USER,  NO,    NO,    USER,  USER }, command_list},
  {INS_REMOVE,       OWN, 0, 0,   {NEVER, ADMIN, NO,    NO,    ADMIN, NO   }, command_remove},
  {INS_LOG,          OWN, 0, 1,   {NEVER, USER,  NO,    NO,    USER,  USER }, command_log},
  {INS_STATUS,       OWN, 0, 0,   {YES,   PIN,   NO,    NO,    YES,   USER }, command_status},
  {INS_STATUS,       OWN, 1, 1,   {NEVER, NO,    NO,    NO,    YES,   USER }, command_status},
  {INS_STATUS,       OWN, 2, 2,   {NEVER, NO,    NO,    NO,    USER,  USER }, command_status},
  {INS_SELF_TEST,    OWN, 0, 0,   {YES,   PIN,   NO,    NO,    YES,   USER }, command_self_test},
  {INS_SET_KEY,      OWN, 0, 2,   {YES,   NO,    NO,    NO,    ADMIN, NO   }, command_set_key},
  {INS_SET_KEY,      OWN, 3, 3,   {YES,   NO,    NO,    NO,    NO,    USER }, command_set_key},
  {INS_SET_KEY,      OWN, 4, 4,   {NEVER, NO,    NO,    NO,    NO,    USER }, command_set_key},
  {INS_PERSONALISE,  OWN, 0, 1,   {YES,   NEVER, NEVER, NEVER, NEVER, NEVER}, command_personalise}
};
/* clang-format on */

#define LAST_RULE (rules + sizeof rules / sizeof *rules - 1)

/* Only the commands that go on with an issuance, and only if they succeed, leave it standing. */
#define CONTINUES_ISSUANCE(ins) ((BYTE)((ins)-INS_ISSUE_KEY) <= INS_ISSUE_STEP - INS_ISSUE_KEY)

Status dispatch(void) {
  BYTE ins = APDU_INS;
  const Rule *rule = rules;
  Status status;
  BYTE needs;

  /* The rule for this instruction and P2, or else the nearest to it. */
  if (rule->ins != ins) {
    do {
      rule++;
    } while ((rule->ins != ins) & (rule != LAST_RULE));
    while (APDU_P2 > rule->last_p2 && rule != LAST_RULE && rule[1].ins == ins) {
      rule++;
    }
  }

  needs = rule->needs[card.state + session.channel.role];
  if ((rule->ins != ins) | (rule->cla != (APDU_CLA & CLA_OWN))) {
    status = SW_UNKNOWN_INSTRUCTION;
  } else if ((APDU_P1 != 0) | (APDU_P2 < rule->first_p2) | (APDU_P2 > rule->last_p2)) {
    status = SW_WRONG_PARAMETERS;
  } else if ((WORD)(session.length - 1) >= DATA_BYTES) {
    status = SW_WRONG_LENGTH;
  } else if (!(needs & (YES | session.pins))) {
    status = needs == NEVER ? SW_WRONG_STATE : SW_DENIED;
  } else {
    issuance_abandon_unless(CONTINUES_ISSUANCE(ins));
    status = rule->run();
  }
  issuance_abandon_unless(status == SW_OK);
  return status;
}
