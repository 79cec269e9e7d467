/* What the macros of multos.h and melasm.h expand to. The card names only the types. */
#ifndef STANDIN_CALLS_H
#define STANDIN_CALLS_H

#include <stddef.h>

typedef unsigned char BYTE;
typedef unsigned char BOOL;
typedef unsigned short WORD;
typedef __UINT32_TYPE__ DWORD;

/* The width of a bit-field must be a constant, and not a negative one. */
#define STANDIN_CONSTANT(k, least, most)                                                           \
  ((int)(0 * sizeof(struct {                                                                       \
           int constantInRange : (long)(k) >= (least) && (long)(k) <= (most) ? 1 : -1;             \
         })) +                                                                                     \
   (k))
#define STANDIN_K(k) STANDIN_CONSTANT(k, 1, 255)
#define STANDIN_AES(kAlgorithm, direction) (STANDIN_CONSTANT(kAlgorithm, 6, 6) ? (direction) : 0)

/* A static initialiser must be a constant. */
#define STANDIN_FIXED(address)                                                                     \
  { static const void *const constantAddress __attribute__((unused)) = (address); }                \
  (void)0

/* For the memory budget, the bytes that MEL would push take room in the caller's frame. */
#ifdef STANDIN_OPERANDS_IN_FRAME
#define STANDIN_OPERANDS(count)                                                                    \
  BYTE operands[(count) + 1];                                                                      \
  __asm__ volatile("" : : "r"(operands) : "memory")
#else
#define STANDIN_OPERANDS(count) (void)0
#endif

#define STANDIN_STORE(pushed, address, call)                                                       \
  do {                                                                                             \
    STANDIN_OPERANDS(pushed);                                                                      \
    STANDIN_FIXED(address);                                                                        \
    call;                                                                                          \
  } while (0)
#define STANDIN_BINARY(operation, k, a, b, result)                                                 \
  STANDIN_STORE(2 * (k), result, standinBinary(operation, STANDIN_K(k), a, b, result))
#define STANDIN_UNARY(operation, k, block)                                                         \
  STANDIN_STORE(0, block, standinUnary(operation, STANDIN_K(k), block))

#define STANDIN_HIGH (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#define STANDIN_LOW (!STANDIN_HIGH)

typedef union {
  WORD word;
  BYTE bytes[2];
} StandinPair;

typedef struct {
  BYTE cla, ins, p3;
  StandinPair parameters, status;
  WORD lc, le, la;
} StandinApdu;

extern StandinApdu standinApdu;

enum { STANDIN_ADD, STANDIN_SUBTRACT, STANDIN_XOR, STANDIN_AND, STANDIN_OR };
enum { STANDIN_CLEAR, STANDIN_INCREMENT, STANDIN_DECREMENT };

BOOL standinCheckCase(BYTE isoCase);
void standinExit(void) __attribute__((noreturn));
void standinQuery(BYTE set, BYTE number, BYTE *supported);
void standinTransaction(BYTE options);

void standinCopy(BOOL atomic, WORD length, const BYTE *source, BYTE *target);
void standinCompare(WORD length, const BYTE *a, const BYTE *b, BYTE *result);
void standinBinary(int operation, WORD length, const BYTE *a, const BYTE *b, BYTE *result);
void standinUnary(int operation, WORD length, BYTE *block);
void standinTestZero(WORD length, const BYTE *block, BYTE *isZero);
void standinShift(BOOL left, WORD length, WORD bits, const BYTE *source, BYTE *target);
void standinMultiply(WORD length, const BYTE *a, const BYTE *b, BYTE *product);
void standinDivide(WORD length, const BYTE *a, const BYTE *b, BYTE *quotient, BYTE *remainder);

void standinPower(BOOL protect, WORD eLength, WORD mLength, const BYTE *e, const BYTE *m,
                  const BYTE *in, BYTE *out);
void standinModularProduct(WORD mLength, const BYTE *m, BYTE *a, const BYTE *b);
void standinReduce(WORD xLength, WORD mLength, BYTE *x, const BYTE *m);

void standinRandom(BYTE *out);
void standinHash(WORD length, WORD hashLength, BYTE *out, const BYTE *message);
void standinHashFrom(WORD length, WORD hashLength, BYTE *out, const BYTE *message, BYTE *state,
                     DWORD *count, WORD *remainderLength, WORD *remainderAddress);
void standinAes(BOOL encipher, WORD length, const BYTE *in, BYTE *out, BYTE ivLength,
                const BYTE *iv, BYTE keyLength, const BYTE *key);

void standinPush(size_t value, BOOL isWord);
void standinPrimitive(int number, int argument);

#endif
