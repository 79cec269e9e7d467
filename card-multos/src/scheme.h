/*
 * The seam between the card and its schemes. A scheme is a folder that defines the functions of
 * DECLARE_SCHEME under its prefix, and has a header with these macros under its NAME:
 *
 *   NAME_FIRST, NAME_LAST  its numbers in the protocol, one for each size
 *   NAME_SIZES             for each number, the address of its sizes; the first WORD of those is
 *                          the width of a group element
 *   NAME_USES_TOKENS       whether each showing spends a token
 *   NAME_IF_BUILT(code)    the code, or nothing if this build leaves the scheme out
 *
 * Calls are chosen by macros and not through pointers, so that the budget can bound the stack.
 */
#ifndef SCHEME_H
#define SCHEME_H

#include "memory.h"
#include "schemes.h"

#define SCHEME_BIT(scheme) ((BYTE)(1 << ((scheme)-1)))

/* A `token` is the first page of one, and NO_PAGE in a scheme without tokens. */
#define DECLARE_SCHEME(prefix, NAME, unused)                                                       \
  /* The SCHEME_BITs of its sizes that work on this chip. */                                       \
  BYTE prefix##_self_test(void);                                                                   \
                                                                                                   \
  /* The elements of a key, and the sizes of what it stores, in pages. */                          \
  BYTE prefix##_key_elements(void);                                                                \
  BYTE prefix##_key_pages(void);                                                                   \
  BYTE prefix##_own_pages(void);                                                                   \
  BYTE prefix##_token_pages(void);                                                                 \
  BYTE prefix##_prepared_pages(WORD mask);                                                         \
                                                                                                   \
  /* Checks the parts of the current type whose rules are the scheme's own. */                     \
  Status prefix##_check_type(void);                                                                \
  /* Checks and stores the key element in the command, and leaves the command as it is. */         \
  Status prefix##_take_key_element(BYTE index);                                                    \
  /* Puts a value's scalar in pub.digest, or refuses it. Leaves the command as it is. */           \
  BOOL prefix##_encode_value(const BYTE *value, BYTE length, BOOL text);                           \
  /* Runs step session.issuance.index, which the caller then raises by one. */                     \
  Status prefix##_issue_step(void);                                                                \
                                                                                                   \
  /* Computes all of a showing that needs no challenge, into unpublished pages. */                 \
  void prefix##_prepare(BYTE showing, BYTE token, WORD mask);                                      \
  /* Keeps the challenge data of SHOW, if its length is right. */                                  \
  BOOL prefix##_take_challenge(const BYTE *data, WORD length);                                     \
  /* Keeps the challenge data of ENTER. */                                                         \
  void prefix##_take_gate_challenge(const BYTE *context, const BYTE *nonce);                       \
  /* Each fixes the challenge and starts the reply: from the pages that prepare has filled, */     \
  void prefix##_show_prepared(BYTE showing, WORD mask);                                            \
  /* or with masks that it draws now. */                                                           \
  void prefix##_show_afresh(BYTE token, WORD mask);

EACH_SCHEME(DECLARE_SCHEME, 0)

/* Bit n stands for the scheme whose last number is n. */
#define LAST_NUMBER(prefix, NAME, unused) NAME##_IF_BUILT(| 1 << NAME##_LAST)
enum { BUILT_SCHEMES = 0 EACH_SCHEME(LAST_NUMBER, 0) };

/* One arm of a choice. The build's last scheme needs no test, so a lone scheme costs none. */
/* clang-format off */
#define IF_CURRENT(NAME, value)                                                                    \
  NAME##_IF_BUILT(BUILT_SCHEMES >> NAME##_LAST == 1 || session.credential.scheme <= NAME##_LAST    \
                  ? value :)
#define CALL_IF_CURRENT(prefix, NAME, call) IF_CURRENT(NAME, prefix##_##call)
#define TOKENS_IF_CURRENT(prefix, NAME, unused) IF_CURRENT(NAME, NAME##_USES_TOKENS)

/* The value of f(x) in the current credential's scheme, and a call of an f that has no value. */
#define SCHEME(call) (EACH_SCHEME(CALL_IF_CURRENT, call) 0)
#define SCHEME_DO(call) (EACH_SCHEME(CALL_IF_CURRENT, call) (void)0)
#define SCHEME_USES_TOKENS (EACH_SCHEME(TOKENS_IF_CURRENT, 0) FALSE)
/* clang-format on */

/* Each scheme's own sizes, by its number - 1. */
extern const void *const scheme_sizes[];

/* Makes a type current. Until its credential is opened, that is good only for asking sizes. */
#define scheme_choose(definition)                                                                  \
  do {                                                                                             \
    const Definition *chosen = (definition);                                                       \
    const WORD *sizes = scheme_sizes[(session.credential.scheme = chosen->scheme) - 1];            \
                                                                                                   \
    session.credential.type = chosen;                                                              \
    session.credential.sizes = sizes;                                                              \
    session.credential.width = *sizes;                                                             \
  } while (0)

/* The SCHEME_BITs of the schemes that are built in and work on this chip. */
BYTE scheme_self_test(void);

/* Whether both kinds of power give known answers at this width. For the schemes' self-tests. */
BOOL scheme_powers_work(WORD width);

/* Whether the chip has a hash in parts, and it agrees with the whole one. */
BOOL scheme_partial_hash_works(void);

#endif
