/* One command from start to exit: selection, public memory, and the ways in which it can end. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include "standin.h"

#define HEADER 4
#define MAX_PUBLIC 1071
#define MAX_AID 16

#define SW_OK 0x9000
#define SW_WRONG_LENGTH 0x6700
#define SW_NOTHING_SELECTED 0x6986
#define SW_NO_SUCH_APPLICATION 0x6A82

StandinApdu standinApdu;

static jmp_buf commandEnd;
static StandinOutcome outcome;
static char reason[200];
static BYTE response[STANDIN_MAX_REPLY + 2];
static size_t responseLength;

static bool selected, caseChecked;
static StandinBytes commandData;
static WORD expectedLength; /* 0 without an Le field */
static const StandinVariable *publicMemory;
static BYTE junk[MAX_PUBLIC];

static void end(StandinOutcome how) __attribute__((noreturn));
static void end(StandinOutcome how) {
  outcome = how;
  longjmp(commandEnd, 1);
}

void standinAbend(const char *format, ...) {
  int length = snprintf(reason, sizeof reason, "in %.60s: ", standinRunningFunction());
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reason + length, sizeof reason - (size_t)length, format, arguments);
  va_end(arguments);
  end(STANDIN_ABENDED);
}

void standinLosePower(void) {
  end(STANDIN_LOST_POWER);
}

void standinReset(void) {
  selected = false;
}

static void reply(size_t length, WORD status) __attribute__((noreturn));
static void reply(size_t length, WORD status) {
  response[length] = (BYTE)(status >> 8);
  response[length + 1] = (BYTE)status;
  responseLength = length + 2;
  end(STANDIN_REPLIED);
}

static void finish(void) __attribute__((noreturn));
static void finish(void) {
  size_t length = standinApdu.la;
  standinRequireStaticSettled();
  standinRequireEmptyStack();
  REQUIRE(length <= STANDIN_MAX_REPLY && length <= publicMemory->size, "a reply of %u bytes",
          (unsigned)length);
  REQUIRE(length == 0 || caseChecked, "a reply without multosCheckCase");
  for (size_t i = length; i < publicMemory->size; i++) {
    BYTE left = publicMemory->bytes[i];
    REQUIRE(left == 0 || left == junk[i],
            "public byte %u keeps a working value after a reply of %u", (unsigned)i,
            (unsigned)length);
  }
  memcpy(response, publicMemory->bytes, length);
  reply(length, standinApdu.status.word);
}

void standinExit(void) {
  PRIMITIVE();
  finish();
}

/* Under T=0 the platform cannot fetch the data before it knows the case, so it never does here. */
BOOL standinCheckCase(BYTE isoCase) {
  PRIMITIVE();
  REQUIRE(isoCase >= 1 && isoCase <= 4, "there is no ISO case %d", isoCase);
  REQUIRE(!caseChecked, "multosCheckCase is called again");
  if ((isoCase >= 3) != (commandData.length > 0))
    return false;
  caseChecked = true;
  standinWrite(publicMemory->bytes, commandData.bytes, commandData.length, true);
  standinApdu.lc = (WORD)commandData.length;
  standinApdu.le = expectedLength;
  return true;
}

/* Short APDUs only. */
static bool parseBody(StandinBytes command) {
  const BYTE *body = command.bytes + HEADER;
  size_t length = command.length - HEADER, lc = length > 1 ? body[0] : 0;
  bool hasLe = length == 1 || length == lc + 2;
  commandData = (StandinBytes){lc > 0 ? body + 1 : body, lc};
  expectedLength = hasLe ? (WORD)((BYTE)(body[length - 1] - 1) + 1) : 0;
  return length <= 1 || (lc > 0 && (hasLe || length == lc + 1));
}

static size_t parseHex(const char *text, BYTE *bytes, size_t room) {
  size_t length = 0;
  for (unsigned value; length < room && sscanf(text, "%2x", &value) == 1; text += 2) {
    text += strspn(text, " ");
    bytes[length++] = (BYTE)value;
  }
  return length;
}

static void selectApplication(void) {
  BYTE aid[MAX_AID];
  size_t aidLength = parseHex(standinAid, aid, sizeof aid);
  if (commandData.length != aidLength || memcmp(commandData.bytes, aid, aidLength) != 0)
    reply(0, SW_NO_SUCH_APPLICATION);
  for (const StandinVariable *v = standinVariables; v->name; v++) {
    if (v->segment == STANDIN_SESSION)
      memset(v->bytes, 0, v->size);
  }
  selected = true;
  if (standinFci[0])
    reply(parseHex(standinFci, response, STANDIN_MAX_REPLY), SW_OK);
  memcpy(response, (BYTE[]){0x6F, (BYTE)(aidLength + 2), 0x84, (BYTE)aidLength}, 4);
  memcpy(response + 4, aid, aidLength);
  reply(aidLength + 4, SW_OK);
}

static const StandinVariable *findPublic(void) {
  const StandinVariable *found = NULL;
  for (const StandinVariable *v = standinVariables; v->name; v++) {
    if (v->segment == STANDIN_PUBLIC) {
      REQUIRE(!found, "both %s and %s are public", found->name, v->name);
      found = v;
    }
  }
  REQUIRE(found && found->size <= MAX_PUBLIC,
          "public memory must be one object of at most %d bytes", MAX_PUBLIC);
  return found;
}

/* Never zero, and different for each command. */
static void fillPublicWithJunk(void) {
  static BYTE first;
  BYTE value = first++;
  for (size_t i = 0; i < publicMemory->size; i++) {
    value = (BYTE)(value * 5 + 59);
    junk[i] = value ? value : 0xA5;
  }
  memcpy(publicMemory->bytes, junk, publicMemory->size);
}

static void run(StandinBytes command) {
  const BYTE *header = command.bytes;
  if (command.length < HEADER || !parseBody(command))
    reply(0, SW_WRONG_LENGTH);
  if (header[0] == 0x00 && header[1] == 0xA4 && header[2] == 0x04)
    selectApplication();
  if (!selected)
    reply(0, SW_NOTHING_SELECTED);
  publicMemory = findPublic();
  fillPublicWithJunk();
  caseChecked = false;
  standinApdu = (StandinApdu){.cla = header[0], .ins = header[1], .status.word = SW_OK};
  standinApdu.parameters.word = (WORD)((WORD)header[2] << 8 | header[3]);
  standinApdu.p3 = command.length > HEADER ? header[HEADER] : 0;
  standinStartCounting();
  standinCardMain();
  finish();
}

StandinOutcome standinProcess(StandinBytes command, StandinBytes *result) {
  if (setjmp(commandEnd) == 0)
    run(command);
  standinReportCounts();
  if (outcome == STANDIN_REPLIED) {
    *result = (StandinBytes){response, responseLength};
  } else {
    *result = (StandinBytes){(BYTE *)reason, outcome == STANDIN_ABENDED ? strlen(reason) : 0};
    standinRollBack();
    standinDropOperands();
    standinReset();
  }
  return outcome;
}
