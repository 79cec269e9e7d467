/*
 * How a desk and a card make sure of each other. The fleet's keys open a channel in which a desk
 * may do nothing else. Both then derive new keys from a secret of this card: the desk proves that
 * it has them, and the card proves the same by replying under them.
 *
 * A PIN is too short to be hashed into keys, since either side could search for it afterwards. So
 * it goes through SPEKE (Jablon, 1996), which gives each side one guess for each run. The same
 * exchange without a PIN encrypts the personalisation of a blank card.
 */
#ifndef INTRODUCTION_H
#define INTRODUCTION_H

#include "memory.h"

extern const BYTE exchange_prime[ELEMENT_BYTES];

Status command_exchange(void);
Status command_prove(void);

#endif
