/*
 * Counts what each of the card's functions does.
 *
 * The card, and only the card, is compiled at -O0 with a call to __sanitizer_cov_trace_pc at the
 * start of each basic block. The price of a block is that of 10 MEL instructions, which is about
 * BLOCK_BYTES of such code. A longer block counts once for each whole BLOCK_BYTES, so unrolling a
 * loop saves its tests and nothing more. Calls of primitives have their own price, and do not add
 * to the length. Lengths are known on x86 and 64-bit Arm; elsewhere each block counts once.
 */
#include "standin.h"

#define BLOCK_BYTES 40
#define PRIMITIVE_BYTES 32
#define PUSH_BYTES 16

/* Half an hour on a card. */
#define MAX_BLOCKS_PER_COMMAND 5000000

#define MAX_FUNCTIONS 1024
#define SITES (1 << 15)

/* A place in the card's code from which it calls the stand-in. */
typedef struct {
  const BYTE *address;
  uint16_t function, blocks;
} Site;

static Site sites[SITES];
static uint32_t counts[MAX_FUNCTIONS][TERM_COUNT];
static uint32_t blocksInCommand;
static bool counting;
static size_t running, platformCaller;

void __sanitizer_cov_trace_pc(void);

/* Where the instruction at this address goes, if it is a direct call. */
static uintptr_t callTarget(const BYTE *code) {
  int32_t operand = 0;
#if defined(__x86_64__) || defined(__i386__)
  memcpy(&operand, code + 1, sizeof operand);
  return code[0] == 0xE8 ? (uintptr_t)code + 5 + (uintptr_t)(intptr_t)operand : 0;
#elif defined(__aarch64__)
  memcpy(&operand, code, sizeof operand);
  intptr_t words = (operand & 0x1FFFFFF) - (operand & 0x2000000);
  bool isCall = (uintptr_t)code % 4 == 0 && (uint32_t)operand >> 26 == 0x25;
  return isCall ? (uintptr_t)code + (uintptr_t)(4 * words) : 0;
#else
  (void)code, (void)operand;
  return (uintptr_t)__sanitizer_cov_trace_pc;
#endif
}

static long bytesPricedElsewhere(uintptr_t target) {
  const uintptr_t primitives[] = {
      (uintptr_t)standinCheckCase, (uintptr_t)standinExit,     (uintptr_t)standinQuery,
      (uintptr_t)standinCopy,      (uintptr_t)standinCompare,  (uintptr_t)standinTransaction,
      (uintptr_t)standinBinary,    (uintptr_t)standinUnary,    (uintptr_t)standinTestZero,
      (uintptr_t)standinShift,     (uintptr_t)standinMultiply, (uintptr_t)standinDivide,
      (uintptr_t)standinPower,     (uintptr_t)standinReduce,   (uintptr_t)standinModularProduct,
      (uintptr_t)standinRandom,    (uintptr_t)standinHash,     (uintptr_t)standinHashFrom,
      (uintptr_t)standinAes,       (uintptr_t)standinPrimitive};
  for (size_t i = 0; i < sizeof primitives / sizeof *primitives; i++) {
    if (target == primitives[i])
      return PRIMITIVE_BYTES;
  }
  return target == (uintptr_t)standinPush ? PUSH_BYTES : 0;
}

static uint16_t measureBlock(const BYTE *start) {
  long length = 0;
  for (uintptr_t target; (target = callTarget(start++)) != (uintptr_t)__sanitizer_cov_trace_pc;)
    length += 1 - (target ? bytesPricedElsewhere(target) : 0);
  return length < BLOCK_BYTES ? 1 : (uint16_t)(length / BLOCK_BYTES);
}

static uint16_t functionAt(const BYTE *address) {
  uintptr_t nearest = UINTPTR_MAX;
  uint16_t found = 0;
  for (uint16_t i = 0; standinFunctions[i].name; i++) {
    uintptr_t distance = (uintptr_t)address - (uintptr_t)standinFunctions[i].code;
    REQUIRE(i < MAX_FUNCTIONS, "the card has more than %d functions", MAX_FUNCTIONS);
    if (distance < nearest) {
      nearest = distance;
      found = i;
    }
  }
  return found;
}

static Site *siteAt(const BYTE *address) {
  size_t slot = (uintptr_t)address / 8 % SITES;
  while (sites[slot].address && sites[slot].address != address)
    slot = (slot + 1) % SITES;
  if (!sites[slot].address)
    sites[slot] = (Site){address, functionAt(address), 0};
  return &sites[slot];
}

static void enter(size_t function) {
  running = standinFunctions[function].wrapsPlatform ? platformCaller : function;
}

#pragma GCC diagnostic ignored "-Wframe-address" /* Both frames keep their frame pointers. */

void __sanitizer_cov_trace_pc(void) {
  if (!counting) /* A sanitiser adds code of its own to the card, which runs at start-up. */
    return;
  Site *site = siteAt(__builtin_return_address(0));
  if (site->blocks == 0)
    site->blocks = measureBlock(site->address);
#ifdef _WIN32 /* Its frames form no chain, so the last function to run is taken for the caller. */
  platformCaller = running;
#else
  if (standinFunctions[site->function].wrapsPlatform) {
    size_t caller = siteAt(__builtin_return_address(1))->function;
    if (!standinFunctions[caller].wrapsPlatform)
      platformCaller = caller;
  }
#endif
  enter(site->function);
  standinCharge(TERM_basic_block, site->blocks);
  REQUIRE(++blocksInCommand < MAX_BLOCKS_PER_COMMAND, "the command does not end");
}

void standinStartCounting(void) {
  counting = true;
  blocksInCommand = 0;
}

void standinEnterPrimitive(const void *returnAddress) {
  /* A call that does not return may be its function's last instruction. */
  enter(siteAt((const BYTE *)returnAddress - 1)->function);
  standinCharge(TERM_primitive_call, 1);
}

void standinCharge(StandinTerm term, uint32_t count) {
  counts[running][term] += count;
}

#define TERM_NAME(name) #name,

void standinReportCounts(void) {
  static const char *const terms[] = {STANDIN_TERMS(TERM_NAME)};
  for (size_t f = 0; standinFunctions[f].name; f++) {
    for (size_t term = 0; term < TERM_COUNT; term++) {
      if (counts[f][term] > 0)
        driverCount(standinFunctions[f].name, terms[term], counts[f][term]);
      counts[f][term] = 0;
    }
  }
  counting = false;
}

const char *standinRunningFunction(void) {
  return standinFunctions[running].name;
}
