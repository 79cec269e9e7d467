/* A card for testing the stand-in: small programs with known counts, and one fault of each kind. */
#include <melasm.h>
#include <multos.h>

#pragma attribute("aid", "F0 00 00 00 01")

#pragma melpublic
BYTE apdu[600];

#pragma melsession
static BYTE visits, scratch[64];
static struct {
  BYTE state[32];
  DWORD count;
  WORD remainderLength, remainderAddress;
} hash;

#pragma melstatic
static BYTE first[8] = {1, 1, 1, 1, 1, 1, 1, 1};
BYTE second[8], wide[300];
static const BYTE odd[] = {0x01, 0x01}, even[] = {0x01, 0x02}, zero[] = {0, 0}, two[] = {0, 2};

static void loop(BYTE rounds) {
  while (rounds--)
    scratch[0] ^= scratch[rounds];
}

#define STEP(i) scratch[0] ^= scratch[apdu[i]];
#define STEPS(i) STEP(i) STEP(i + 1) STEP(i + 2) STEP(i + 3) STEP(i + 4)

static void unrolled(void) {
  STEPS(0) STEPS(5) STEPS(10) STEPS(15) STEPS(20) STEPS(25) STEPS(30) STEPS(35)
}

static void eachPrimitive(void) {
  static const BYTE exponent[] = {0x00, 0x0B};
  multosBlockCopy(5, apdu, first);
  multosBlockAdd(10, apdu, apdu, scratch);
  multosBlockMultiply(20, apdu, apdu, scratch);
  multosBlockDivide(2, two, odd, scratch, scratch + 2);
  multosGetRandomNumber(scratch);
  multosSecureHash(100, 32, scratch, apdu);
  multosBlockEncipherCBC(ALGORITHM_AES, 48, scratch, scratch, 16, apdu, 16, apdu);
  multosBlockClear(129, apdu + 300);
  multosRsaVerify(2, 128, exponent, apdu, apdu + 300, apdu + 300);
  multosModularExponentiation(2, 129, exponent, apdu, apdu + 300, apdu + 300);
  multosModularMultiplication(128, apdu, apdu + 300, apdu + 300);
  multosModularReduction(100, 32, apdu + 300, apdu);
  multosBlockClear(129, apdu + 300);
}

static void blockArithmetic(void) {
  multosBlockAdd(4, apdu, apdu + 4, scratch);
  multosBlockSubtract(4, apdu, apdu + 4, scratch + 4);
  multosBlockShiftLeft(4, 11, apdu, scratch + 8);
  multosBlockShiftRight(4, 11, apdu, scratch + 12);
  multosBlockMultiply(4, apdu, apdu + 4, scratch + 16);
  multosBlockCompare(4, apdu, apdu + 4, scratch + 24);
  multosBlockCopy(25, scratch, apdu);
  multosLa = 25;
}

static void hashInThreeParts(void) {
  WORD part;
  for (part = 0; part < 3; part++)
    multosSecureHashIV(70, 32, scratch, apdu + 70 * part, hash.state, &hash.count,
                       &hash.remainderLength, &hash.remainderAddress);
  multosBlockCopy(32, scratch, apdu);
  multosLa = 32;
}

static void writeBoth(BOOL inTransaction, BOOL commit) {
  if (inTransaction)
    multosSetTransactionProtection(MULTOS_TP_ON_AND_DISCARD);
  multosBlockCopy(8, apdu, first);
  if (inTransaction)
    multosBlockCopy(8, apdu, second);
  else
    multosBlockCopyNonAtomic(8, apdu, second);
  if (commit)
    multosSetTransactionProtection(MULTOS_TP_OFF_AND_COMMIT);
  else
    multosSetTransactionProtection(MULTOS_TP_OFF_AND_DISCARD);
}

/* Multiplies the domain's generator by the scalar that follows the domain. */
static void multiplyGenerator(void) {
  apdu[300] = 4;
  multosBlockCopy(64, apdu + 98, apdu + 301);
  __push(apdu);
  __push(apdu + 300);
  __push(apdu + 195);
  __push(apdu);
  __code(PRIM, 0xD4);
  multosBlockClear(65, apdu + 300);
  multosLa = 65;
}

static void breakRule(BYTE rule) {
  switch (rule) {
  case 0:
    second[0] = 9;
    break;
  case 1:
    multosBlockCopy(2, odd, apdu + 400);
    apdu[400] ^= 0x80;
    break;
  case 2:
    multosBlockCopy(9, apdu, second);
    break;
  case 3:
    multosRsaVerify(1, 2, odd, even, two, scratch);
    break;
  case 4:
    multosRsaVerify(1, 2, odd, two, two, scratch);
    break;
  case 5:
    multosRsaVerify(1, 2, odd, odd, even, scratch);
    break;
  case 6:
    multosModularExponentiation(2, 2, even, odd, two, scratch);
    break;
  case 7:
    multosModularExponentiation(2, 2, zero, odd, two, scratch);
    break;
  case 8:
    multosModularMultiplication(2, odd, scratch, odd);
    break;
  case 9:
    multosModularReduction(257, 2, apdu, odd);
    break;
  case 10:
    multosBlockEncipherECB(ALGORITHM_AES, 17, apdu, scratch, 16, apdu);
    break;
  case 11:
    multosAESECBEncipher(scratch, scratch + 1, 16, apdu);
    break;
  case 12:
    multosSetTransactionProtection(MULTOS_TP_ON_AND_DISCARD);
    multosBlockCopy(8, apdu, second);
    break;
  case 13:
    multosSetTransactionProtection(MULTOS_TP_ON_AND_DISCARD);
    multosBlockCopy(sizeof wide, apdu, wide);
    break;
  case 14:
    multosBlockDivide(2, two, zero, scratch, scratch + 2);
    break;
  default:
    for (;;)
      visits++;
  }
}

void main(void) {
  if (!multosCheckCase(4))
    multosExitSW(0x6700);
  switch (multosINS) {
  case 0x02:
    loop(multosP1);
    break;
  case 0x04:
    unrolled();
    break;
  case 0x06:
    eachPrimitive();
    break;
  case 0x08:
    blockArithmetic();
    break;
  case 0x0A:
    hashInThreeParts();
    break;
  case 0x0C:
    writeBoth(multosP1, multosP2);
    break;
  case 0x0E:
    breakRule(multosP1);
    break;
  case 0x10:
    multiplyGenerator();
    break;
  case 0x12:
    multosGetRandomNumber(apdu);
    multosLa = 8;
    break;
  default: /* The session's count, the chip's curves, and public memory as it was found. */
    apdu[0] = ++visits;
    multosQueryPrimitive(0, 0xD4, apdu + 1);
    multosLa = 10;
  }
  if (multosLc > multosLa)
    multosBlockCopy(multosLc - multosLa, wide, apdu + multosLa);
  multosExit();
}
