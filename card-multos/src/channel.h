/* Channels to an operator's terminals: key agreement, and ISO 7816-4 secure messaging with AES. */
#ifndef CHANNEL_H
#define CHANNEL_H

#include "memory.h"

/* What a full segment adds to its data: 4 of header, 1 of padding, 4 of status and 10 of MAC, and
 * 14 that are too few for another block. */
#define SEGMENT_OVERHEAD 33

#if WITH_OPERATOR

/* Forgets the channel, if there is one, and the PINs that were verified in it. */
void channel_close(void);

/* Turns the protected command into its plain data, or gives FALSE. */
BOOL channel_unwrap(void);

/* Turns the data at the start of public memory into a segment, and gives its length. */
WORD channel_wrap(WORD length, Status status);

/* Gives the channel a role and the keys K_1 || K_2. A reply that is due already goes under them. */
void channel_start(BYTE role, const BYTE *keys);

Status command_open_channel(void);

/* Opens a gate's quick channel, which runs under stored keys. */
Status command_greet(void);

#else

#define channel_close() ((void)0)
#define channel_unwrap() FALSE
#define channel_wrap(length, status) (length)

#endif

#endif
