/*
 * The part of SmartDeck's C API that the card uses, for compilers other than SmartDeck's.
 *
 * Names and argument orders are SmartDeck's. An argument called k must be a constant, and results
 * marked "fixed" need a constant address, as MEL encodes both in the instruction; the compiler
 * refuses anything else. The stand-in checks all other preconditions at run time.
 */
#ifndef MULTOS_H
#define MULTOS_H

#include "standin_calls.h"

#define TRUE 1
#define FALSE 0

/* The command and its reply. Lc, Le and the data are there only after multosCheckCase. */
#define multosCLA (standinApdu.cla)
#define multosINS (standinApdu.ins)
#define multosP1 (standinApdu.parameters.bytes[STANDIN_HIGH])
#define multosP2 (standinApdu.parameters.bytes[STANDIN_LOW])
#define multosP1P2 (standinApdu.parameters.word)
#define multosP3 (standinApdu.p3)
#define multosLc (standinApdu.lc)
#define multosLe (standinApdu.le)
#define multosLa (standinApdu.la)
#define multosSW1 (standinApdu.status.bytes[STANDIN_HIGH])
#define multosSW2 (standinApdu.status.bytes[STANDIN_LOW])
#define multosSW12 (standinApdu.status.word)

#define multosCheckCase(isoCase) standinCheckCase(isoCase)
#define multosExit() standinExit()
#define multosExitSW(kSW) (multosSW12 = STANDIN_CONSTANT(kSW, 0, 0xFFFFL), standinExit())
#define multosExitSWLa(kSW, kLa) (multosLa = STANDIN_CONSTANT(kLa, 0, 256), multosExitSW(kSW))

#define multosQueryPrimitive(kSet, kNumber, fixedSupported)                                        \
  STANDIN_STORE(0, fixedSupported,                                                                 \
                standinQuery(STANDIN_CONSTANT(kSet, 0, 3), STANDIN_CONSTANT(kNumber, 0, 255),      \
                             fixedSupported))

#define MULTOS_TP_OFF_AND_DISCARD 0
#define MULTOS_TP_OFF_AND_COMMIT 1
#define MULTOS_TP_ON_AND_DISCARD 2
#define MULTOS_TP_ON_AND_COMMIT 3
#define multosSetTransactionProtection(k) standinTransaction(STANDIN_CONSTANT(k, 0, 3))

/* Copying and comparing. Only the plain copy is atomic. */
#define multosBlockCopy(length, source, target) standinCopy(TRUE, length, source, target)
#define multosBlockCopyNonAtomic(length, source, target) standinCopy(FALSE, length, source, target)
#define multosBlockCopyFixedLength(k, source, target) multosBlockCopy(STANDIN_K(k), source, target)
#define multosBlockCopyNonAtomicFixedLength(k, source, target)                                     \
  multosBlockCopyNonAtomic(STANDIN_K(k), source, target)

#define MULTOS_BLOCK1_GT_BLOCK2 0
#define MULTOS_BLOCK1_EQ_BLOCK2 1
#define MULTOS_BLOCK1_LT_BLOCK2 8
#define multosBlockCompare(length, a, b, fixedResult)                                              \
  STANDIN_STORE(0, fixedResult, standinCompare(length, a, b, fixedResult))
#define multosBlockCompareFixedLength(k, a, b, fixedResult)                                        \
  multosBlockCompare(STANDIN_K(k), a, b, fixedResult)

/* Arithmetic on big-endian blocks of k bytes, without a carry out. Operands pass over the stack. */
#define multosBlockAdd(k, a, b, fixedResult) STANDIN_BINARY(STANDIN_ADD, k, a, b, fixedResult)
#define multosBlockSubtract(k, a, b, fixedResult)                                                  \
  STANDIN_BINARY(STANDIN_SUBTRACT, k, a, b, fixedResult)
#define multosBlockXor(k, a, b, fixedResult) STANDIN_BINARY(STANDIN_XOR, k, a, b, fixedResult)
#define multosBlockAnd(k, a, b, fixedResult) STANDIN_BINARY(STANDIN_AND, k, a, b, fixedResult)
#define multosBlockOr(k, a, b, fixedResult) STANDIN_BINARY(STANDIN_OR, k, a, b, fixedResult)

#define multosBlockMultiply(k, a, b, fixedProduct)                                                 \
  STANDIN_STORE(2 * (k), fixedProduct,                                                             \
                standinMultiply(STANDIN_CONSTANT(k, 1, 127), a, b, fixedProduct))
#define multosBlockDivide(k, numerator, denominator, fixedQuotient, fixedRemainder)                \
  do {                                                                                             \
    STANDIN_FIXED(fixedQuotient);                                                                  \
    STANDIN_STORE(                                                                                 \
        2 * (k), fixedRemainder,                                                                   \
        standinDivide(STANDIN_K(k), numerator, denominator, fixedQuotient, fixedRemainder));       \
  } while (0)

#define multosBlockShiftLeft(k, kBits, source, fixedTarget)                                        \
  STANDIN_STORE(k, fixedTarget,                                                                    \
                standinShift(TRUE, STANDIN_K(k), STANDIN_K(kBits), source, fixedTarget))
#define multosBlockShiftRight(k, kBits, source, fixedTarget)                                       \
  STANDIN_STORE(k, fixedTarget,                                                                    \
                standinShift(FALSE, STANDIN_K(k), STANDIN_K(kBits), source, fixedTarget))

#define multosBlockClear(k, fixedBlock) STANDIN_UNARY(STANDIN_CLEAR, k, fixedBlock)
#define multosBlockIncrement(k, fixedBlock) STANDIN_UNARY(STANDIN_INCREMENT, k, fixedBlock)
#define multosBlockDecrement(k, fixedBlock) STANDIN_UNARY(STANDIN_DECREMENT, k, fixedBlock)
#define multosBlockTestZero(k, fixedBlock, fixedIsZero)                                            \
  do {                                                                                             \
    STANDIN_FIXED(fixedBlock);                                                                     \
    STANDIN_STORE(0, fixedIsZero, standinTestZero(STANDIN_K(k), fixedBlock, fixedIsZero));         \
  } while (0)

/* The coprocessor. A modulus is odd, has at most 256 bytes, and does not start with a zero. */
#define multosModularExponentiation(eLength, mLength, e, m, in, out)                               \
  standinPower(TRUE, eLength, mLength, e, m, in, out)
#define multosRsaVerify(eLength, mLength, e, m, in, out)                                           \
  standinPower(FALSE, eLength, mLength, e, m, in, out)
#define multosModularMultiplication(mLength, m, a, b) standinModularProduct(mLength, m, a, b)
#define multosModularReduction(xLength, mLength, x, m) standinReduce(xLength, mLength, x, m)

#define multosGetRandomNumber(fixedOut) STANDIN_STORE(8, fixedOut, standinRandom(fixedOut))

/* SHA-256 only: hashLength is 32. */
#define multosSecureHash(length, hashLength, out, message)                                         \
  standinHash(length, hashLength, out, message)

/*
 * Hashes the remainder and then the message, from a state of 32 bytes that starts as zeros. out
 * gets the hash of everything so far, state and count cover its whole blocks, and the new remainder
 * is the tail of the message. A 16-bit address is written (WORD)(size_t)pointer.
 */
#define multosSecureHashIV(length, hashLength, out, message, state, count, remainderLength,        \
                           remainderAddress)                                                       \
  standinHashFrom(length, hashLength, out, message, state, count, remainderLength, remainderAddress)

/* AES-128 on whole blocks. Input and output coincide or lie apart. */
#define ALGORITHM_AES 6
#define multosAESECBEncipher(plain, cipher, keyLength, key)                                        \
  standinAes(TRUE, 16, plain, cipher, 0, 0, keyLength, key)
#define multosAESECBDecipher(cipher, plain, keyLength, key)                                        \
  standinAes(FALSE, 16, cipher, plain, 0, 0, keyLength, key)
#define multosBlockEncipherECB(kAlgorithm, length, plain, cipher, keyLength, key)                  \
  standinAes(STANDIN_AES(kAlgorithm, TRUE), length, plain, cipher, 0, 0, keyLength, key)
#define multosBlockDecipherECB(kAlgorithm, length, cipher, plain, keyLength, key)                  \
  standinAes(STANDIN_AES(kAlgorithm, FALSE), length, cipher, plain, 0, 0, keyLength, key)
#define multosBlockEncipherCBC(kAlgorithm, length, plain, cipher, ivLength, iv, keyLength, key)    \
  standinAes(STANDIN_AES(kAlgorithm, TRUE), length, plain, cipher, ivLength, iv, keyLength, key)
#define multosBlockDecipherCBC(kAlgorithm, length, cipher, plain, ivLength, iv, keyLength, key)    \
  standinAes(STANDIN_AES(kAlgorithm, FALSE), length, cipher, plain, ivLength, iv, keyLength, key)

#endif
