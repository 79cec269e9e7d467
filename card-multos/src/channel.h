/* Channels to an operator's terminals: key agreement, and ISO 7816-4 secure messaging with AES. */
#ifndef CHANNEL_H
#define CHANNEL_H

#include "memory.h"

#if WITH_OPERATOR

/* The most data whose segment fits one APDU: 4 + 224 of cryptogram, 4 of status and 10 of MAC. */
#define SEGMENT_DATA_BYTES 223

/* Forgets the channel, if there is one, and the PINs that were verified in it. */
void channel_close(void);

/* Turns the protected command into its plain data, or gives FALSE. */
BOOL channel_unwrap(void);

/* Turns the bytes of the reply that are ready into a segment with this status. */
void channel_wrap(Status status);

Status command_open_channel(void);

#else

#define channel_close() ((void)0)
#define channel_unwrap() FALSE

#endif

#endif
