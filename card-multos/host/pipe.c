/*
 * The driver that serves the Java simulator on standard input and output, until the input ends.
 *
 * A message is a type byte, a count byte, and that many fields, each after a 2-byte length. Numbers
 * are fields of 4 bytes. Each request ends with DONE, ABEND or POWER_CUT. Before that the stand-in
 * may send notices, and StandinOperations, which the simulator answers with DONE or ABEND.
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "standin/standin.h"

enum {
  /* Requests */
  COMMAND = 'A', /* APDU; DONE has the response */
  RESET = 'R',
  SAVE = 'S',    /* a VARIABLE comes for each static one */
  LOAD = 'L',    /* name, all its bytes */
  ARM_CUT = 'C', /* writes, torn */
  NO_CURVES = 'N',
  /* Notices */
  VARIABLE = 'V', /* name, bytes */
  WROTE = 'W',    /* name or nothing for a commit, offset, length */
  COUNT = 'M',    /* function, term, count */
  /* Ends */
  DONE = 'D',     /* result */
  ABEND = 'X',    /* reason */
  POWER_CUT = 'Z' /* nothing */
};

static BYTE readByte(void) {
  int c = getchar();
  if (c == EOF)
    exit(EXIT_SUCCESS);
  return (BYTE)c;
}

/* Keeps as much as there is room for, and returns that length. */
static size_t readField(void *bytes, size_t room) {
  size_t length = (size_t)readByte() << 8;
  length |= readByte();
  for (size_t i = 0; i < length; i++) {
    BYTE value = readByte();
    if (i < room)
      ((BYTE *)bytes)[i] = value;
  }
  return length < room ? length : room;
}

static void readText(char *text, size_t room) {
  text[readField(text, room - 1)] = '\0';
}

static uint32_t readNumber(void) {
  BYTE b[4] = {0};
  readField(b, sizeof b);
  return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

static BYTE readType(void) {
  fflush(stdout);
  BYTE type = readByte();
  (void)readByte(); /* The type implies the count. */
  return type;
}

static void writeType(int type, int count) {
  putchar(type);
  putchar(count);
}

static void writeField(const void *bytes, size_t length) {
  putchar((BYTE)(length >> 8));
  putchar((BYTE)length);
  if (length > 0)
    fwrite(bytes, 1, length, stdout);
}

static void writeText(const char *text) {
  writeField(text, strlen(text));
}

static void writeNumber(uint32_t n) {
  writeField((BYTE[]){(BYTE)(n >> 24), (BYTE)(n >> 16), (BYTE)(n >> 8), (BYTE)n}, 4);
}

void driverCompute(StandinOperation operation, const StandinBytes *operands, int count,
                   BYTE *result, size_t length) {
  writeType((int)operation, 1 + count);
  writeNumber((uint32_t)length);
  for (int i = 0; i < count; i++)
    writeField(operands[i].bytes, operands[i].length);
  if (readType() != DONE) {
    char reason[100];
    readText(reason, sizeof reason);
    standinAbend("%s", reason);
  }
  readField(result, length);
}

void driverWrote(const StandinVariable *variable, size_t offset, size_t length) {
  writeType(WROTE, 3);
  writeText(variable ? variable->name : "");
  writeNumber((uint32_t)offset);
  writeNumber((uint32_t)length);
}

void driverCount(const char *function, const char *term, uint32_t count) {
  writeType(COUNT, 3);
  writeText(function);
  writeText(term);
  writeNumber(count);
}

static void save(void) {
  for (const StandinVariable *v = standinVariables; v->name; v++) {
    if (v->segment == STANDIN_STATIC) {
      writeType(VARIABLE, 2);
      writeText(v->name);
      writeField(v->bytes, v->size);
    }
  }
}

static void load(void) {
  char name[128];
  const StandinVariable *v = standinVariables;
  readText(name, sizeof name);
  while (v->name && strcmp(v->name, name) != 0)
    v++;
  readField(v->bytes, v->size);
  standinAdoptStatic();
}

static int runCommand(StandinBytes *result) {
  static BYTE apdu[262]; /* One more than a short APDU, so that a longer one stays too long. */
  StandinOutcome outcome =
      standinProcess((StandinBytes){apdu, readField(apdu, sizeof apdu)}, result);
  return outcome == STANDIN_REPLIED ? DONE : outcome == STANDIN_ABENDED ? ABEND : POWER_CUT;
}

static void armCut(void) {
  uint32_t writes = readNumber();
  standinCutPowerAfter(writes, readNumber() != 0);
}

int main(void) {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  standinAdoptStatic();
  for (;;) {
    StandinBytes result = {NULL, 0};
    int end = DONE;
    switch (readType()) {
    case COMMAND:
      end = runCommand(&result);
      break;
    case RESET:
      standinReset();
      break;
    case SAVE:
      save();
      break;
    case LOAD:
      load();
      break;
    case ARM_CUT:
      armCut();
      break;
    case NO_CURVES:
      standinHasCurves = false;
      break;
    default:
      return EXIT_FAILURE;
    }
    writeType(end, 1);
    writeField(result.bytes, result.length);
  }
}
