/*
 * The stand-in for the MULTOS platform: one card in one process. A driver (pipe.c, or the fuzzer)
 * feeds it commands and supplies its mathematics.
 */
#ifndef STANDIN_H
#define STANDIN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "map.h"

#define STANDIN_MAX_REPLY 256
#define STANDIN_MAX_OPERAND 256

typedef struct {
  const BYTE *bytes;
  size_t length;
} StandinBytes;

/* ---- What a driver calls ---- */

typedef enum { STANDIN_REPLIED, STANDIN_ABENDED, STANDIN_LOST_POWER } StandinOutcome;

/* The result is the response APDU, or the reason for an abend. It lasts until the next command. */
StandinOutcome standinProcess(StandinBytes command, StandinBytes *result);
void standinReset(void);

/* Takes static memory as it now is: at the start, and after the driver has changed it. */
void standinAdoptStatic(void);

/* Arms a power cut right after that many more persistent writes; 0 disarms it. */
void standinCutPowerAfter(uint32_t writes, bool torn);

extern bool standinHasCurves;

/* ---- What a driver supplies ---- */

/* Operands, and the result. Numbers are big-endian. */
typedef enum {
  STANDIN_PRODUCT = '*',         /* a, b */
  STANDIN_QUOTIENT = '/',        /* a, b */
  STANDIN_REMAINDER = '%',       /* a, b */
  STANDIN_POWER = '^',           /* base, exponent, modulus */
  STANDIN_MODULAR_PRODUCT = 'm', /* a, b, modulus */
  STANDIN_INVERSE = 'i',         /* x, modulus */
  STANDIN_POINT_SUM = '+',       /* domain, P, Q */
  STANDIN_POINT_MULTIPLE = 'x',  /* domain, P, scalar */
  STANDIN_SHA256 = 'h',          /* state or nothing, count(4), head, tail: hash and new state */
  STANDIN_ENCIPHER = 'e',        /* key, IV or nothing for ECB, data */
  STANDIN_DECIPHER = 'd',        /* the same */
  STANDIN_RANDOM = 'r'
} StandinOperation;

/* Fills all of the result, or calls standinAbend. */
void driverCompute(StandinOperation operation, const StandinBytes *operands, int count,
                   BYTE *result, size_t length);

/* Hears of each persistent write. A commit has no variable. */
void driverWrote(const StandinVariable *variable, size_t offset, size_t length);

/* Hears, when a command ends, what each function did, in the terms of the price list. */
void driverCount(const char *function, const char *term, uint32_t count);

/* ---- Between the stand-in's files ---- */

void standinAbend(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));
void standinLosePower(void) __attribute__((noreturn));

#define REQUIRE(condition, ...) ((condition) ? (void)0 : standinAbend(__VA_ARGS__))

/* A buffer that starts in one of the card's variables must end in it. */
StandinBytes standinRead(const void *address, size_t length);
void standinWrite(void *address, const void *bytes, size_t length, bool atomic);
void standinRequireSameOrApart(const BYTE *in, const BYTE *out, size_t length);

/* Abends if a transaction is open, or static memory has changed behind the stand-in's back. */
void standinRequireStaticSettled(void);

/* Returns static memory to its last committed state. */
void standinRollBack(void);

/* Abends if pushed operands are left over, and drops them. */
void standinRequireEmptyStack(void);
void standinDropOperands(void);

/* The terms of a price list. Each one for 2048 bits follows its twin for 1024. */
/* clang-format off */
#define STANDIN_TERMS(X) \
  X(basic_block) X(primitive_call) X(block_op_byte) \
  X(int_multiply_call) X(int_multiply_byte2) X(int_divide_byte2) \
  X(modmul_1024) X(modmul_2048) X(mod_reduce_1024) X(mod_reduce_2048) \
  X(rsa_verify_1024_call) X(rsa_verify_2048_call) \
  X(rsa_verify_1024_bit) X(rsa_verify_2048_bit) \
  X(rsa_verify_1024_set_bit) X(rsa_verify_2048_set_bit) \
  X(secure_modexp_1024_call) X(secure_modexp_2048_call) \
  X(secure_modexp_1024_bit) X(secure_modexp_2048_bit) \
  X(sha256_call) X(sha256_byte) X(aes_call) X(aes_byte) X(random) \
  X(ec_multiply_256) X(ec_add_256) X(static_write) X(static_byte)
/* clang-format on */
#define STANDIN_TERM_CONSTANT(name) TERM_##name,
typedef enum { STANDIN_TERMS(STANDIN_TERM_CONSTANT) TERM_COUNT } StandinTerm;

/* Opens each function that the card calls: charges the call, and notes who made it. */
#define PRIMITIVE() standinEnterPrimitive(__builtin_return_address(0))
void standinEnterPrimitive(const void *returnAddress);
void standinCharge(StandinTerm term, uint32_t count);
void standinStartCounting(void);
void standinReportCounts(void);

/* The card's function that last ran, for messages. */
const char *standinRunningFunction(void);

#endif
