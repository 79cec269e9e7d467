/*
 * The seam between the card and its schemes. A scheme is a folder that defines the functions below
 * under its prefix, and SCHEME(f(x)) calls the one for the current credential.
 */
#ifndef SCHEME_H
#define SCHEME_H

#include "memory.h"

#define SCHEMES 4
#define SCHEME_BIT(scheme) ((BYTE)(1 << ((scheme)-1)))

#define DECLARE_SCHEME(prefix)                                                                     \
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
  /* Checks and stores the key element in the command, and leaves the command as it is. */         \
  Status prefix##_take_key_element(BYTE index);                                                    \
  /* Puts a value's scalar in pub.digest, or refuses it. Leaves the command as it is. */           \
  BOOL prefix##_encode_value(const BYTE *value, BYTE length, BOOL text);                           \
  /* Runs step session.issuance.index, which the caller then raises by one. */                     \
  Status prefix##_issue_step(void);                                                                \
                                                                                                   \
  /* Computes all of a showing that needs no challenge, into unpublished pages. */                 \
  void prefix##_prepare(BYTE pages, BYTE token, WORD mask);                                        \
  /* Keeps the challenge data of SHOW, if its length is right; or that of ENTER. */                \
  BOOL prefix##_take_challenge(const BYTE *data, WORD length);                                     \
  void prefix##_take_gate_challenge(const BYTE *context, const BYTE *nonce);                       \
  /* Fixes the challenge and starts the reply, from a prepared showing or else a token. */         \
  void prefix##_show(BYTE pages, WORD mask)

DECLARE_SCHEME(idemix);
DECLARE_SCHEME(uprove);

#define SCHEME_USES_TOKENS (session.credential.scheme >= UPROVE_P256)

#if WITH_IDEMIX && WITH_UPROVE
#define SCHEME(call) (SCHEME_USES_TOKENS ? uprove_##call : idemix_##call)
#elif WITH_IDEMIX
#define SCHEME(call) idemix_##call
#else
#define SCHEME(call) uprove_##call
#endif

/* Each scheme's own sizes, by scheme - 1. Their first WORD is the width of a group element. */
extern const void *const scheme_sizes[SCHEMES];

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
