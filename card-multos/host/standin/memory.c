/* The card's memory: bounds, persistent writes, transactions and power cuts. */
#include <stdlib.h>

#include "standin.h"

/* No chip's limit is published, so a transaction must stay this small. */
#define TRANSACTION_BYTES 256

/* Static memory as the primitives have left it, and the same as of the last commit. */
typedef struct {
  BYTE *written, *committed;
} Shadow;

static Shadow *shadows;
static bool inTransaction;
static size_t transactionBytes;
static uint32_t writesUntilCut;
static bool cutTears;

#define FOR_EACH_STATIC(v)                                                                         \
  for (const StandinVariable *v = standinVariables; v->name; v++)                                  \
    if (v->segment == STANDIN_STATIC)

static Shadow *shadowOf(const StandinVariable *variable) {
  return &shadows[variable - standinVariables];
}

static void *allocate(size_t size) {
  void *memory = calloc(size + 1, 1);
  if (!memory)
    abort();
  return memory;
}

void standinAdoptStatic(void) {
  if (!shadows) {
    size_t count = 0;
    while (standinVariables[count].name)
      count++;
    shadows = allocate(count * sizeof *shadows);
    FOR_EACH_STATIC (v)
      *shadowOf(v) = (Shadow){allocate(v->size), allocate(v->size)};
  }
  FOR_EACH_STATIC (v) {
    memcpy(shadowOf(v)->written, v->bytes, v->size);
    memcpy(shadowOf(v)->committed, v->bytes, v->size);
  }
}

void standinRollBack(void) {
  FOR_EACH_STATIC (v) {
    memcpy(v->bytes, shadowOf(v)->committed, v->size);
    memcpy(shadowOf(v)->written, v->bytes, v->size);
  }
  inTransaction = false;
  transactionBytes = 0;
}

/* An assignment could be neither counted nor cut, so the card may not make one. */
static void requireUnassigned(const StandinVariable *v, size_t offset, size_t length) {
  REQUIRE(memcmp(v->bytes + offset, shadowOf(v)->written + offset, length) == 0,
          "static variable %s was changed by an assignment, not by a primitive", v->name);
}

static void requireNoAssignment(void) {
  FOR_EACH_STATIC (v)
    requireUnassigned(v, 0, v->size);
}

void standinRequireStaticSettled(void) {
  requireNoAssignment();
  REQUIRE(!inTransaction, "a transaction is still open at exit");
}

static const StandinVariable *locate(const void *address, size_t length) {
  REQUIRE(address || length == 0, "a null address");
  for (const StandinVariable *v = standinVariables; v->name; v++) {
    uintptr_t offset = (uintptr_t)address - (uintptr_t)v->bytes;
    if (offset < v->size) {
      REQUIRE(length <= v->size - offset, "%u bytes at offset %u run past the end of %s",
              (unsigned)length, (unsigned)offset, v->name);
      return v;
    }
  }
  return NULL;
}

StandinBytes standinRead(const void *address, size_t length) {
  (void)locate(address, length);
  return (StandinBytes){address, length};
}

void standinRequireSameOrApart(const BYTE *in, const BYTE *out, size_t length) {
  uintptr_t a = (uintptr_t)in, b = (uintptr_t)out;
  REQUIRE(a == b || (a > b ? a - b : b - a) >= length, "input and output overlap in part");
}

void standinCutPowerAfter(uint32_t writes, bool torn) {
  writesUntilCut = writes;
  cutTears = torn;
}

static void finishWrite(const StandinVariable *variable, size_t offset, size_t length) {
  standinCharge(TERM_static_write, 1);
  standinCharge(TERM_static_byte, length);
  driverWrote(variable, offset, length);
  if (writesUntilCut > 0 && --writesUntilCut == 0)
    standinLosePower();
}

static void writeStatic(const StandinVariable *v, size_t offset, const void *bytes, size_t length,
                        bool atomic) {
  size_t done = writesUntilCut == 1 && cutTears && !atomic ? length / 2 : length;
  requireUnassigned(v, offset, length);
  if (inTransaction) {
    transactionBytes += length;
    REQUIRE(transactionBytes <= TRANSACTION_BYTES, "a transaction of more than %d bytes",
            TRANSACTION_BYTES);
  }
  memmove(v->bytes + offset, bytes, done);
  memcpy(shadowOf(v)->written + offset, v->bytes + offset, done);
  if (!inTransaction)
    memcpy(shadowOf(v)->committed + offset, v->bytes + offset, done);
  finishWrite(v, offset, length);
}

void standinWrite(void *address, const void *bytes, size_t length, bool atomic) {
  const StandinVariable *v = locate(address, length);
  if (length == 0)
    return;
  REQUIRE(!v || v->segment != STANDIN_CONST, "a write to the constant %s", v->name);
  if (v && v->segment == STANDIN_STATIC)
    writeStatic(v, (size_t)((BYTE *)address - v->bytes), bytes, length, atomic);
  else
    memmove(address, bytes, length);
}

void standinCopy(BOOL atomic, WORD length, const BYTE *source, BYTE *target) {
  PRIMITIVE();
  const StandinVariable *v = locate(target, length);
  REQUIRE(atomic || !inTransaction || !v || v->segment != STANDIN_STATIC,
          "a non-atomic copy into %s inside a transaction", v->name);
  standinCharge(TERM_block_op_byte, length);
  standinWrite(target, standinRead(source, length).bytes, length, atomic);
}

void standinTransaction(BYTE options) {
  PRIMITIVE();
  bool commit = options & 1;
  if (transactionBytes > 0) {
    requireNoAssignment();
    if (commit) {
      standinAdoptStatic();
      finishWrite(NULL, 0, 0);
    } else {
      standinRollBack();
    }
  }
  inTransaction = options & 2;
  transactionBytes = 0;
}
