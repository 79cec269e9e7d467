/*
 * U-Prove's hash H. Its input grows in public memory, and session.length is where it ends. An item
 * may itself lie in public memory, if nothing before it has been written over it.
 */
#ifndef UPROVE_TRANSCRIPT_H
#define UPROVE_TRANSCRIPT_H

#include "group.h"

#define transcript_start() (session.length = 0)

/* A length, an index or a count: four bytes. */
void transcript_integer(WORD value);

/* An octet string or a digest. An empty one is also the null value. */
void transcript_octets(const BYTE *bytes, WORD length);
#define transcript_lv(lv) transcript_octets((lv) + 1, *(lv))

/* A number, without its leading zeros. */
void transcript_number(const BYTE *number, WORD width);

void transcript_element(const BYTE *element);

/* H in pub.digest, and that modulo q. */
void transcript_hash(void);
void transcript_reduce(void);

#endif
