/* Idemix as gabi defines it: its sizes, and where the card keeps its numbers. */
#ifndef IDEMIX_PARAMETERS_H
#define IDEMIX_PARAMETERS_H

#include "../credential.h"

/* Widths in bytes. A mask of whole bytes has a response of one more, which takes the carry. */
typedef struct {
  WORD n;
  WORD r;       /* v' and r_A */
  WORD r_mask;  /* v'~ */
  WORD v;       /* v and w, whose top byte has V_TOP_BITS for v'' and K_BIT for 2^K */
  WORD v_mask;  /* v~ and w^; the top byte of v~ has V_TOP_BITS */
  BYTE e;       /* its top byte is E_TOP_BIT */
  BYTE e_reply; /* e^ */
  BYTE m_reply; /* m^ and s^ */
} IdemixSizes;

#define V_TOP_BITS 0x0F
#define K_BIT 0x20
#define E_TOP_BIT 0x10
#define E_LOW_BYTES 15 /* e* = e - 2^(l_e - 1) has 119 bits */

extern const IdemixSizes idemix_1024_sizes;
extern const IdemixSizes idemix_2048_sizes;

#define SIZES ((const IdemixSizes *)session.credential.sizes)
#define N_BYTES (session.credential.width)
#define IDEMIX session.work.idemix

/* A key is n, Z, S, R_0 ... R_count, and then the card's own S' = S^(256^(N_BYTES - 1)). */
enum { ELEMENT_N, ELEMENT_Z, ELEMENT_S, ELEMENT_R };
#define ELEMENT_S_PRIME (ELEMENT_R + 1 + CURRENT_TYPE->count)
#define MODULUS (pool_pages[CURRENT_DIRECTORY->key_pages[0]])

/* The signature: e* is the credential's scalar 0, and its own pages hold A and then v. */
#define SIGNATURE_E credential_scalar(0)
#define SIGNATURE_A (pool_pages[CURRENT_DIRECTORY->own_page])
#define SIGNATURE_V_PAGE (pool_links[CURRENT_DIRECTORY->own_page])

/* Long numbers are right-aligned: masks in the queue, and what c multiplies in public memory. */
#define MASK_END (session.work.queue + LONG_BYTES)
#define NUMBER_END (pub.as.respond.number + LONG_BYTES)

#endif
