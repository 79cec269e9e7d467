/*
 * All of the card's RAM, overlaid by phase.
 *
 * Public memory holds the command, then serves as scratch, and is wiped behind the reply before the
 * command ends. Session memory lasts from one SELECT to the next, starts as zeros, and shares 960
 * bytes with the stack.
 */
#ifndef MEMORY_H
#define MEMORY_H

#include "protocol.h"

#define ELEMENT_BYTES 256 /* the widest modulus */
#define SCALAR_BYTES 32   /* a challenge, an attribute's exponent, a number modulo q */
#define SHORT_BYTES 81    /* the widest response for a scalar */
#define PIECE_BYTES 51    /* long numbers are multiplied in pieces of this size */
#define LONG_BYTES (8 * PIECE_BYTES)

/* The registers of a long product. See number.c. */
typedef struct {
  BYTE factor[PIECE_BYTES];
  BYTE addend[SCALAR_BYTES + PIECE_BYTES];
  BYTE carry[PIECE_BYTES + SCALAR_BYTES + PIECE_BYTES];
  BYTE product[2 * PIECE_BYTES];
} Multiplier;

typedef struct {
  union {
    /* The command, then the reply. Any of it may hold a message on its way to a hash or MAC. */
    BYTE data[4 * ELEMENT_BYTES];
    /* Group elements, while powers are multiplied up. */
    BYTE element[4][ELEMENT_BYTES];
    /* Responses are formed behind the part of the reply that is ready: short ones in these, */
    struct {
      BYTE elements[3][ELEMENT_BYTES];
      BYTE product[SHORT_BYTES];
      BYTE sum[SHORT_BYTES];
    } scalars;
    /* and long ones in these. */
    struct {
      BYTE reply[DATA_BYTES];
      Multiplier multiplier;
      BYTE number[LONG_BYTES];
    } respond;
    /* The search for free pages leaves the command alone. */
    struct {
      BYTE command[DATA_BYTES];
      BYTE roots[256];
      BYTE used[256];
      BYTE links[256];
    } survey;
  } as;
  BYTE digest[HASH_BYTES];
  BYTE answer; /* of a comparison or a query */
} Public;

/* A byte of the pool. */
typedef struct {
  BYTE page;
  BYTE offset;
} Place;

typedef struct {
  Place scalar; /* what stands for it in the signature */
  Place value;  /* lv(value) */
} Attribute;

#define MOST_KEY_PAGES (MOST_ATTRIBUTES + 5)

/* Where the parts of a stored credential lie. See credential.h. */
typedef struct {
  Attribute attributes[1 + MOST_ATTRIBUTES]; /* the scalar of number 0 is the scheme's to use */
  BYTE type_id[HASH_BYTES];
  BYTE own_page;
  BYTE key_pages[MOST_KEY_PAGES];
} Directory;

typedef struct Slot Slot;

/* A credential that is stored, or the draft of one. */
typedef struct {
  Slot *slot;
  const Directory *directory;
  const Definition *type;
  const void *sizes; /* see scheme.h */
  WORD width;        /* of a group element */
  BYTE scheme;
} Opened;

/* Room for c, the form byte and five short responses, in whole AES blocks of masks. */
#define QUEUE_BYTES (SCALAR_BYTES + 1 + 25 * AES_BYTES)
#define UPROVE_MESSAGE_BYTES 64

/*
 * A command arrives in `chain` and a reply leaves from `queue`. They share their bytes, since a new
 * command drops the reply. What an issuance keeps from step to step lies behind the chain, and
 * what an Idemix proof needs until its last response lies behind the queue.
 */
typedef union {
  BYTE chain[CHAIN_BYTES];
  BYTE queue[QUEUE_BYTES];
  struct {
    BYTE chain[CHAIN_BYTES];
    BYTE fingerprint[HASH_BYTES];
    Directory directory;
    BYTE page;  /* that is being filled */
    WORD taken; /* bytes of it */
  } draft;
  struct {
    BYTE chain[CHAIN_BYTES];
    BYTE kept[QUEUE_BYTES - CHAIN_BYTES]; /* from step 2 the top of v'', from step 3 Q */
    BYTE seed[2 * AES_BYTES];
    BYTE context[HASH_BYTES];
    BYTE nonce[NONCE_BYTES];
    BYTE c[SCALAR_BYTES];
  } idemix;
  struct {
    BYTE chain[CHAIN_BYTES];
    PartialHash hash; /* lies over idemix.kept */
    BYTE parts;
  } challenge;
  struct {
    union {
      BYTE chain[CHAIN_BYTES];
      struct {
        BYTE alpha[SCALAR_BYTES], beta1[SCALAR_BYTES], beta2[SCALAR_BYTES];
      } blinding;
      struct {
        BYTE r[SCALAR_BYTES], minus_c[SCALAR_BYTES];
      } signature;
    } step;
    BYTE kept[ELEMENT_BYTES]; /* from step 1 a, from step 2 beta2 */
  } uprove_issue;
  struct {
    BYTE chain[CHAIN_BYTES];
    BYTE keys[2 * AES_BYTES];
  } introduction;
  struct {
    BYTE a[HASH_BYTES];
    BYTE form;
    BYTE w[1 + MOST_ATTRIBUTES][SCALAR_BYTES]; /* masks, which turn into responses */
    BYTE messages[2 * (1 + UPROVE_MESSAGE_BYTES)];
  } uprove_show;
} Work;

/* How far an issuance has come, in the low bits, and a compound proof, in the high ones. */
enum { STAGE_NONE, STAGE_KEY, STAGE_VALUES, STAGE_STEPS };
enum { STAGE_COMMIT = 0x10, STAGE_CHALLENGE = 0x20, STAGE_RESPOND = 0x40 };
#define STAGE_HAS_U 0x80 /* the proof has committed to the issuance */
#define STAGES_OF_ISSUANCE 0x0F
#define STAGES_OF_PROOF 0xF0

typedef struct {
  WORD length; /* of the command's data, or of the message being hashed */
  BYTE pins;   /* verified */
  BYTE keys;   /* set on a blank card, a bit each */
  BYTE stage;  /* see STAGE_ */

  struct {
    WORD length;
    BYTE header[4];
    BOOL open;
  } chain;

  struct {
    const BYTE *next; /* the span that is being sent */
    WORD left;
    void (*then)(void);
    BYTE ready;    /* bytes at the start of public memory */
    BYTE overhead; /* of secure messaging in each APDU, or 0 in the clear */
  } reply;

  struct {
    WORD counter;
    BYTE role;
    BYTE exchanged;  /* the PIN of the last EXCHANGE, or 0 */
    BYTE tap;        /* how far it has come; see entry.c */
    BYTE stored_key; /* 1 + the gate key of a quick channel, or 0 */
    BYTE cipher_key[AES_BYTES];
    BYTE mac_key[AES_BYTES]; /* in a quick channel, which needs none: the latest MAC */
    BYTE mac_subkey[AES_BYTES];
  } channel;

  Opened credential; /* that is being shown, listed or issued */

  struct {
    WORD disclosed; /* attributes whose values are still to be sent */
    WORD left;      /* the scheme's own measure of what it still has to send */
    BYTE page;      /* the next of the prepared showing or token */
    BYTE batch;     /* of masks, to be derived next */
    BOOL batch_is_queued;
    BOOL prepared;
  } showing;

  struct {
    const BYTE *secret; /* the s of an issuance or a compound proof; 0 until a statement has one */
    WORD marks;         /* see compound/once.h */
  } proof;

  struct {
    Opened draft; /* to come back to, after another credential */
    WORD carried; /* attributes */
    BYTE index;   /* of the next element, attribute or step */
    BYTE pages;   /* of the draft */
    BYTE key;
    BYTE elements; /* of that key */
    BYTE token;    /* the pages of the one being issued */
    BOOL other_values;
    BYTE batch[BATCH_BYTES];
  } issuance;

  BYTE block[RANDOM_BYTES]; /* scratch that public memory has no room for */
  Work work;
} Session;

extern Public pub;
extern Session session;

#endif
