/*
 * Compound proofs: the commands of docs/protocol-compound.md, and their order.
 *
 * Each response is safe to give under the one challenge, as its mask hides no other secret (see
 * idemix/masks.h), and only COMMIT 0, which draws a new seed, leads to another challenge.
 */
#ifndef COMPOUND_H
#define COMPOUND_H

#include "../memory.h"

/* The PROOF_ bits of a card on which these schemes work. */
#if WITH_COMPOUND
BYTE compound_self_test(BYTE schemes);
#else
#define compound_self_test(schemes) 0
#endif

Status command_commit(void);
Status command_challenge(void);
Status command_respond(void);

#endif
