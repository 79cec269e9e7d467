/* Takes the meter's place in the 16-bit build and the fuzzer, which count nothing. */
#include "../host/standin/standin.h"

void standinEnterPrimitive(const void *returnAddress) {
  (void)returnAddress;
}

void standinCharge(StandinTerm term, uint32_t count) {
  (void)term;
  (void)count;
}

void standinStartCounting(void) {}

void standinReportCounts(void) {}

const char *standinRunningFunction(void) {
  return "the card";
}
