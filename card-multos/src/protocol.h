/* The numbers of docs/protocol.md and the pages that continue it. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include "platform.h"

#define PROTOCOL_VERSION 1
#define PLATFORM_MULTOS 2

typedef WORD Status;

#define SW_OK 0x9000U
#define SW_MORE 0x6100U
#define SW_BAD_PROOF 0x6300U
#define SW_WRONG_PIN 0x63C0U
#define SW_CHIP_FAILED 0x6581U
#define SW_WRONG_LENGTH 0x6700U
#define SW_CHAIN_BROKEN 0x6883U
#define SW_DENIED 0x6982U
#define SW_PIN_BLOCKED 0x6983U
#define SW_WRONG_STATE 0x6985U
#define SW_CHANNEL_FAILED 0x6988U
#define SW_BAD_VALUE 0x6A80U
#define SW_UNSUPPORTED 0x6A81U
#define SW_NO_TOKEN 0x6A83U
#define SW_NO_ROOM 0x6A84U
#define SW_WRONG_PARAMETERS 0x6A86U
#define SW_NO_CREDENTIAL 0x6A88U
#define SW_OTHER_VALUES 0x6A89U
#define SW_FALSE 0x6A8AU
#define SW_OTHER_SECRET 0x6A8BU
#define SW_UNKNOWN_INSTRUCTION 0x6D00U
#define SW_UNKNOWN_CLASS 0x6E00U

#define CLA_ISO 0x00
#define CLA_OWN 0x80
#define CLA_CHAINED 0x10
#define CLA_SECURED 0x0C

#define INS_PERSONALISE 0x10
#define INS_SET_KEY 0x12
#define INS_SELF_TEST 0x14
#define INS_STATUS 0x16
#define INS_LIST 0x18
#define INS_REMOVE 0x1A
#define INS_LOG 0x1C
#define INS_VERIFY 0x20
#define INS_CHANGE_PIN 0x24
#define INS_UNBLOCK 0x2C
#define INS_OPEN_CHANNEL 0x30
#define INS_EXCHANGE 0x32
#define INS_PROVE 0x34
#define INS_ISSUE_BEGIN 0x40
#define INS_ISSUE_KEY 0x42
#define INS_ISSUE_VALUES 0x44
#define INS_ISSUE_STEP 0x46
#define INS_PREPARE 0x50
#define INS_SHOW 0x52
#define INS_ENTER 0x54
#define INS_ACKNOWLEDGE 0x56
#define INS_COMMIT 0x60
#define INS_CHALLENGE 0x62
#define INS_RESPOND 0x64
#define INS_WITNESS 0x66
#define INS_GREET 0xA6
#define INS_ASK 0xA8
#define INS_REFILL 0xAA
#define INS_RECEIPT 0xAC
#define INS_GET_RESPONSE 0xC0
#define INS_DESCRIBE 0xCA

enum { STATE_BLANK, STATE_OPEN, STATE_OPERATOR };
/* A caller has a channel but no rights in it: a desk before PROVE, or a blank card's terminal. */
enum { ROLE_NONE, ROLE_GATE, ROLE_DESK, ROLE_HOLDER, ROLE_CALLER };

/* As P2 names them, and as bits of session.pins. */
#define PIN_USER 1
#define PIN_ADMIN 2

#define FEATURE_PREPARED 0x02
#define FEATURE_OPERATOR 0x04
#define FEATURE_LOG 0x08
#define FEATURE_CARD_SECRETS 0x20
#define FEATURE_TRACES 0x40
#define ROUTE_UNPROTECTED 0x80
#define PROOF_COMPOUND 0x01
#define PROOF_PSEUDONYM 0x02

#define DATA_BYTES 256  /* the most that a command or one APDU of a reply carries */
#define CHAIN_BYTES 288 /* the longest command under secure messaging */
#define NONCE_BYTES 16
#define BATCH_BYTES 8
#define MOST_ATTRIBUTES 10
#define NUMBER_VALUE_BYTES 8
#define TEXT_VALUE_BYTES 129

/* The head of a credential type's definition. lv(label), lv(TI) and lv(PI) follow. */
typedef struct {
  BYTE scheme;
  BYTE count;
  BYTE text[2];
  BYTE guarded[2];
  BYTE gate[2];
  BYTE fingerprint[HASH_BYTES];
} Definition;

#define LV_NEXT(lv) ((lv) + 1 + *(lv))
#define DEFINITION_LABEL(definition) ((const BYTE *)(definition) + sizeof(Definition))
#define DEFINITION_TI(definition) LV_NEXT(DEFINITION_LABEL(definition))

/* What a reader asks to be shown. SHOW, PREPARE and each candidate of ENTER start with it. */
typedef struct {
  BYTE type[HASH_BYTES];
  BYTE mask[2];
} Query;

/* An attribute of a credential, as a compound proof or a carry-over names it. */
typedef struct {
  BYTE type[HASH_BYTES];
  BYTE index;
} Reference;

#define GET_WORD(bytes) ((WORD)((WORD)(bytes)[0] << 8 | (bytes)[1]))
#define PUT_WORD(bytes, word) ((bytes)[0] = (BYTE)((word) >> 8), (bytes)[1] = (BYTE)(word))

#endif
