/* AES-CMAC (NIST SP 800-38B), from one call of the chip's CBC mode. These use pub.digest. */
#ifndef CMAC_H
#define CMAC_H

#include "memory.h"

/* Appends 80 and zeros up to a multiple of AES_BYTES, and gives the new length. */
WORD cmac_pad(BYTE *message, WORD length);

/* The subkey for messages of whole blocks. */
void cmac_subkey(BYTE *out, const BYTE *key);

/* Overwrites a message of whole blocks, and gives the address of the last, which is the MAC. */
const BYTE *cmac_blocks(const BYTE *key, const BYTE *subkey, BYTE *message, WORD length);

/* The MAC of a message that is not empty. It is overwritten, up to a whole block. */
void cmac(BYTE *out, const BYTE *key, BYTE *message, WORD length);

#endif
