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
} Rule;

#pragma melstatic

/* The table of docs/protocol.md, with a tap's commands first. "Clear" is outside a channel. */
/* clang-format off */
static const Rule rules[] = {
  /*                          P2        blank  open   clear  gate   desk   holder */
  {INS_SHOW,         CLA_OWN, 0, 0,    {NEVER, YES,   NO,    YES,   YES,   NO}},
  {INS_ENTER,        CLA_OWN, 0, 1,    {NEVER, NO,    NO,    YES,   NO,    NO}},
  {INS_OPEN_CHANNEL, CLA_OWN, 0, 4,    {NEVER, NEVER, YES,   NO,    NO,    NO}},
  {INS_ACKNOWLEDGE,  CLA_OWN, 0, 1,    {NEVER, NO,    NO,    YES,   NO,    NO}},
  {INS_DESCRIBE,     CLA_OWN, 0, 0,    {YES,   YES,   YES,   YES,   YES,   YES}},
  {INS_ISSUE_KEY,    CLA_OWN, 0, 255,  {NEVER, USER,  NO,    NO,    YES,   NO}},
  {INS_ISSUE_STEP,   CLA_OWN, 0, 255,  {NEVER, USER,  NO,    NO,    YES,   NO}},
  {INS_ISSUE_VALUES, CLA_OWN, 0, 0,    {NEVER, USER,  NO,    NO,    YES,   NO}},
  {INS_ISSUE_BEGIN,  CLA_OWN, 0, 0,    {NEVER, USER,  NO,    NO,    YES,   NO}},
  {INS_PREPARE,      CLA_OWN, 0, 1,    {NEVER, USER,  NO,    NO,    YES,   NO}},
  {INS_VERIFY,       CLA_ISO, 1, 1,    {NEVER, YES,   NO,    NO,    YES,   YES}},
  {INS_VERIFY,       CLA_ISO, 2, 2,    {NEVER, YES,   NO,    NO,    YES,   NO}},
  {INS_CHANGE_PIN,   CLA_ISO, 1, 1,    {NEVER, YES,   NO,    NO,    YES,   YES}},
  {INS_CHANGE_PIN,   CLA_ISO, 2, 2,    {NEVER, YES,   NO,    NO,    YES,   NO}},
  {INS_UNBLOCK,      CLA_ISO, 1, 1,    {NEVER, YES,   NO,    NO,    YES,   NO}},
  {INS_LIST,         CLA_OWN, 0, 0,    {NEVER, PIN,   NO,    NO,    YES,   USER}},
  {INS_LIST,         CLA_OWN, 1, 1,    {NEVER, USER,  NO,    NO,    USER,  USER}},
  {INS_REMOVE,       CLA_OWN, 0, 0,    {NEVER, ADMIN, NO,    NO,    ADMIN, NO}},
  {INS_LOG,          CLA_OWN, 0, 1,    {NEVER, USER,  NO,    NO,    USER,  USER}},
  {INS_STATUS,       CLA_OWN, 0, 0,    {YES,   PIN,   NO,    NO,    YES,   USER}},
  {INS_STATUS,       CLA_OWN, 1, 1,    {NEVER, NO,    NO,    NO,    YES,   USER}},
  {INS_STATUS,       CLA_OWN, 2, 2,    {NEVER, NO,    NO,    NO,    USER,  USER}},
  {INS_SELF_TEST,    CLA_OWN, 0, 0,    {YES,   PIN,   NO,    NO,    YES,   USER}},
  {INS_SET_KEY,      CLA_OWN, 0, 2,    {YES,   NO,    NO,    NO,    ADMIN, NO}},
  {INS_SET_KEY,      CLA_OWN, 3, 3,    {YES,   NO,    NO,    NO,    NO,    USER}},
  {INS_SET_KEY,      CLA_OWN, 4, 4,    {NEVER, NO,    NO,    NO,    NO,    USER}},
  {INS_PERSONALISE,  CLA_OWN, 0, 1,    {YES,   NEVER, NEVER, NEVER, NEVER, NEVER}}
};
/* clang-format on */

static Status apply_rule(const Rule *rule) {
  BYTE needs = rule->needs[card.state + session.channel.role];

  if ((session.length == 0) | (session.length > DATA_BYTES)) {
    return SW_WRONG_LENGTH;
  }
  if (needs & (YES | session.pins)) {
    return SW_OK;
  }
  return needs == NEVER ? SW_WRONG_STATE : SW_DENIED;
}

static Status check_access(void) {
  const Rule *rule = rules;
  Status status = SW_UNKNOWN_INSTRUCTION;

  do {
    if (rule->ins == APDU_INS && rule->cla == (APDU_CLA & CLA_OWN)) {
      if ((APDU_P1 == 0) & (APDU_P2 >= rule->first_p2) & (APDU_P2 <= rule->last_p2)) {
        return apply_rule(rule);
      }
      status = SW_WRONG_PARAMETERS;
    }
  } while (++rule != rules + sizeof rules / sizeof *rules);
  return status;
}

static Status continue_issuance(void) {
  switch (APDU_INS) {
  case INS_ISSUE_KEY:
    return command_issue_key();
  case INS_ISSUE_VALUES:
    return command_issue_values();
  default:
    return command_issue_step();
  }
}

static Status run_command(void) {
  switch (APDU_INS) {
  case INS_SHOW:
    return command_show();
  case INS_ISSUE_BEGIN:
    return command_issue_begin();
  case INS_DESCRIBE:
    return command_describe();
  case INS_PERSONALISE:
    return command_personalise();
  case INS_SELF_TEST:
    return command_self_test();
  case INS_STATUS:
    return command_status();
  case INS_VERIFY:
    return command_verify();
  case INS_CHANGE_PIN:
    return command_change_pin();
  case INS_UNBLOCK:
    return command_unblock();
  case INS_LIST:
    return command_list();
  case INS_REMOVE:
    return command_remove();
#if WITH_PREPARED
  case INS_PREPARE:
    return command_prepare();
#endif
#if WITH_OPERATOR
  case INS_SET_KEY:
    return command_set_key();
  case INS_OPEN_CHANNEL:
    return command_open_channel();
#endif
#if WITH_GATES
  case INS_ENTER:
    return command_enter();
  case INS_ACKNOWLEDGE:
    return command_acknowledge();
#endif
#if WITH_LOG
  case INS_LOG:
    return command_log();
#endif
  default:
    return SW_UNSUPPORTED;
  }
}

Status dispatch(void) {
  Status status = check_access();

  if (status == SW_OK) {
    if ((APDU_INS < INS_ISSUE_KEY) | (APDU_INS > INS_ISSUE_STEP)) {
      issuance_abandon();
      return run_command();
    }
    status = continue_issuance();
  }
  if (status != SW_OK) {
    issuance_abandon();
  }
  return status;
}
