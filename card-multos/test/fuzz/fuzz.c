/*
 * libFuzzer's entry points. An input is one byte that picks the card's starting state, then
 * records:
 *
 *   kind(1) length(2) bytes
 *
 * The low bits of kind say what the bytes are, and its high four bits, if bit 3 is set too, arm a
 * power cut. State 0 is the blank card. Each further one is what the records in the file of that
 * number make of a blank card; FuzzSeeds.java writes those files and the seeds.
 */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"

#define MAX_STATES 16
#define MAX_STATIC 32768
#define MAX_RECORDS 64

enum { KIND_RAW_APDU = 1, KIND_TORN = 4, KIND_CUT = 8 };

static BYTE states[MAX_STATES][MAX_STATIC];
static size_t stateCount;

void fuzzFail(const char *problem, StandinBytes detail) {
  fprintf(stderr, "The card failed: %s: ", problem);
  for (size_t i = 0; i < detail.length; i++)
    fprintf(stderr, "%02X", detail.bytes[i]);
  fputc('\n', stderr);
  abort();
}

static void copyState(BYTE *state, bool toCard) {
  for (const StandinVariable *v = standinVariables; v->name; v++) {
    if (v->segment == STANDIN_STATIC) {
      memcpy(toCard ? v->bytes : state, toCard ? state : v->bytes, v->size);
      state += v->size;
    }
  }
  standinAdoptStatic();
}

static void play(BYTE *state, StandinBytes records, bool mustSucceed) {
  copyState(state, true);
  restartRandom();
  standinCutPowerAfter(0, false);
  terminalConnect();
  for (int count = 0; records.length >= 3 && (mustSucceed || count < MAX_RECORDS); count++) {
    BYTE kind = records.bytes[0];
    size_t length = (size_t)(records.bytes[1] << 8 | records.bytes[2]) % MAX_COMMAND_DATA;
    StandinBytes command = {records.bytes + 3, records.length - 3};
    command.length = length < command.length ? length : command.length;
    records = (StandinBytes){command.bytes + command.length, records.length - 3 - command.length};
    if (kind & KIND_CUT)
      standinCutPowerAfter(kind >> 4, kind & KIND_TORN);
    if (kind & KIND_RAW_APDU || command.length < 4)
      terminalSendRaw(command);
    else
      terminalSend(command.bytes, (StandinBytes){command.bytes + 4, command.length - 4});
    if (mustSucceed && terminalStatus() != 0x9000)
      fuzzFail("a starting state could not be replayed", command);
  }
}

static bool addState(const char *folder) {
  static BYTE records[1 << 16];
  char name[1024];
  snprintf(name, sizeof name, "%s/%zu", folder, stateCount);
  FILE *file = stateCount < MAX_STATES ? fopen(name, "rb") : NULL;
  if (!file)
    return false;
  play(states[0], (StandinBytes){records, fread(records, 1, sizeof records, file)}, true);
  fclose(file);
  copyState(states[stateCount++], false);
  return true;
}

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerInitialize(int *argc, char ***argv) {
  const char *folder = getenv("VEILCARD_FUZZ_STATES");
  (void)argc, (void)argv;
  copyState(states[stateCount++], false);
  while (folder && addState(folder))
    continue;
  if (stateCount == 1) {
    fputs("VEILCARD_FUZZ_STATES names no folder of states. Run this through make.\n", stderr);
    exit(EXIT_FAILURE);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const BYTE *input, size_t length);
int LLVMFuzzerTestOneInput(const BYTE *input, size_t length) {
  if (length > 0)
    play(states[input[0] % stateCount], (StandinBytes){input + 1, length - 1}, false);
  return 0;
}
