/*
 * Everything that the card asks of MULTOS. No other file names the SmartDeck API.
 *
 * Most are macros, because MEL encodes a block's length, and the address of its result, in the
 * instruction. So k is a constant of at most 255, and `fixed` a constant address. Block arithmetic
 * is big-endian, has no carry out, and passes both operands over the stack.
 */
#ifndef PLATFORM_H
#define PLATFORM_H

#include "config.h"

#include <multos.h>

#define HASH_BYTES 32
#define AES_BYTES 16
#define RANDOM_BYTES 8

#define APDU_CLA multosCLA
#define APDU_INS multosINS
#define APDU_P1 multosP1
#define APDU_P2 multosP2

/* Brings the command's data to the start of public memory, and gives its length. */
#define apdu_receive() (multosCheckCase(4) || multosCheckCase(3) ? multosLc : 0)
#define apdu_receive_nothing() ((void)multosCheckCase(2))
/* Ends the command. The reply is the start of public memory. */
#define apdu_exit(status, length) (multosSW12 = (status), multosLa = (length), multosExit())

/* Copies to RAM. The blocks may overlap. */
#define copy(to, from, length) multosBlockCopy(length, (BYTE *)(from), (BYTE *)(to))
/* Copies to static memory, all or nothing. */
#define store(to, from, length) multosBlockCopy(length, (BYTE *)(from), (BYTE *)(to))
/* Copies to static memory that nothing refers to yet: a power cut may leave any part of it. */
#define store_draft(to, from, length) multosBlockCopyNonAtomic(length, (BYTE *)(from), (BYTE *)(to))
/* The stores between these take effect together. Nothing between them reads what they wrote. */
#define transaction_begin() multosSetTransactionProtection(MULTOS_TP_ON_AND_DISCARD)
#define transaction_commit() multosSetTransactionProtection(MULTOS_TP_OFF_AND_COMMIT)

#define block_clear(k, fixed) multosBlockClear(k, fixed)
#define block_add(k, fixed, a, b) multosBlockAdd(k, (BYTE *)(a), (BYTE *)(b), fixed)
#define block_subtract(k, fixed, a, b) multosBlockSubtract(k, (BYTE *)(a), (BYTE *)(b), fixed)
#define block_xor(k, fixed, a, b) multosBlockXor(k, (BYTE *)(a), (BYTE *)(b), fixed)
#define block_double(k, fixed, a) multosBlockShiftLeft(k, 1, (BYTE *)(a), fixed)
/* The product has 2k bytes. */
#define block_multiply(k, fixed, a, b) multosBlockMultiply(k, (BYTE *)(a), (BYTE *)(b), fixed)
#define block_divide(k, fixed_quotient, fixed_remainder, a, b)                                     \
  multosBlockDivide(k, (BYTE *)(a), (BYTE *)(b), fixed_quotient, fixed_remainder)
#define block_test_zero(k, fixed, fixed_answer) multosBlockTestZero(k, fixed, fixed_answer)

/* Gives one of ORDER_. It may stop at the first difference, so it is not for secrets. */
#define block_compare(length, fixed_order, a, b)                                                   \
  multosBlockCompare(length, (BYTE *)(a), (BYTE *)(b), fixed_order)
#define ORDER_ABOVE 0
#define ORDER_EQUAL 1
#define ORDER_BELOW 8

/*
 * The coprocessor. A modulus is odd and does not start with a zero byte; operands have its width
 * and lie below it. An exponent is not zero, not wider than the modulus, and below it.
 */
#define power_public(out, base, exponent, length, modulus, width)                                  \
  multosRsaVerify(length, width, (BYTE *)(exponent), (BYTE *)(modulus), (BYTE *)(base), out)
#ifdef VEILCARD_UNPROTECTED
#define power_secret power_public
#else
#define power_secret(out, base, exponent, length, modulus, width)                                  \
  multosModularExponentiation(length, width, (BYTE *)(exponent), (BYTE *)(modulus),                \
                              (BYTE *)(base), out)
#endif
#define modular_multiply(product, factor, modulus, width)                                          \
  multosModularMultiplication(width, (BYTE *)(modulus), product, (BYTE *)(factor))
/* The remainder takes the last `width` bytes of x. */
#define modular_reduce(x, length, modulus, width)                                                  \
  multosModularReduction(length, width, x, (BYTE *)(modulus))

#define random_block(fixed) multosGetRandomNumber(fixed)
#define sha256(out, message, length) multosSecureHash(length, HASH_BYTES, out, (BYTE *)(message))

/* AES-128 in CBC mode, in place, on whole blocks. */
#define aes_encrypt(blocks, length, iv, key)                                                       \
  multosBlockEncipherCBC(ALGORITHM_AES, length, blocks, blocks, AES_BYTES, (BYTE *)(iv),           \
                         AES_BYTES, (BYTE *)(key))
#define aes_decrypt(blocks, length, iv, key)                                                       \
  multosBlockDecipherCBC(ALGORITHM_AES, length, blocks, blocks, AES_BYTES, (BYTE *)(iv),           \
                         AES_BYTES, (BYTE *)(key))

/* A hash in parts, for a message longer than RAM. It starts as zeros. */
typedef struct {
  DWORD count;
  BYTE state[HASH_BYTES];
} PartialHash;

BOOL platform_has_partial_hash(void);
/* Every part but the last is a multiple of 64 bytes. `out` gets the hash of all parts so far. */
void platform_hash_part(BYTE *out, PartialHash *hash, const BYTE *part, WORD length);

BOOL platform_has_curves(void);
/* A point is 04 x y, on the curve. The result must not be the point at infinity. */
void platform_add_points(BYTE *out, const BYTE *domain, const BYTE *p, const BYTE *q);
/* The scalar has one byte more than a coordinate. */
void platform_multiply_point(BYTE *out, const BYTE *domain, const BYTE *p, const BYTE *scalar);

#endif
