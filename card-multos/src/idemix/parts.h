/* The spans of an Idemix reply after its first, as session.showing.part counts them. */
#ifndef IDEMIX_PARTS_H
#define IDEMIX_PARTS_H

#include "parameters.h"

/* A showing's batches count from 0, and these come after them. */
enum { PART_W = 8, PART_COMMITMENT_S, PART_COMMITMENT_V };

/* Queues the parts of the reply to step 0 of an issuance. */
void idemix_queue_commitment(void);

/* Makes pub.as.respond.number zero. */
#define clear_number()                                                                             \
  do {                                                                                             \
    block_clear(LONG_BYTES / 2, pub.as.respond.number);                                            \
    block_clear(LONG_BYTES / 2, pub.as.respond.number + LONG_BYTES / 2);                           \
  } while (0)

#endif
