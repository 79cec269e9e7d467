/* U-Prove 1.1: where the card keeps its numbers. */
#ifndef UPROVE_TOKEN_H
#define UPROVE_TOKEN_H

#include "group.h"

/* A key is P, g_0, g_1 ... g_count, g_t. */
#define ELEMENT_P 0
#define key_generator(i) credential_key_element(1 + (i))
#define key_g_t() key_generator(CURRENT_TYPE->count + 1)

/* A token is h and z', followed by this. On P-256 it fills one page. */
typedef struct {
  BYTE c[SCALAR_BYTES];   /* c' */
  BYTE r[SCALAR_BYTES];   /* r' */
  BYTE id[HASH_BYTES];    /* UID_T, which saves each showing a hash */
  BYTE key[SCALAR_BYTES]; /* 1 / alpha */
} TokenTail;

#define TOKEN_PUBLIC_BYTES (2 * GROUP_BYTES + 2 * SCALAR_BYTES)

/* The credential's own pages are laid out likewise, with gamma and z for h and z'. */
#define token_h(token) (pool_pages[token])
BYTE *token_z(BYTE token);
TokenTail *token_tail(BYTE token);

#endif
