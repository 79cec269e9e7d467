/* The keys of an operator card. */
#ifndef KEYS_H
#define KEYS_H

#include "memory.h"

/* As P2 of SET KEY names them. */
enum { KEY_GATE_0, KEY_GATE_1, KEY_DESK, KEY_HOLDER, KEY_LOSS };

/* The bits of session.keys that PERSONALISE needs. */
#define KEYS_OF_OPERATOR ((1 << KEY_LOSS) - 1)

#define DESK_MODULUS_BYTES 256

#if WITH_OPERATOR

typedef struct {
  BYTE gate[2][AES_BYTES];
  BYTE desk[DESK_MODULUS_BYTES];
  BYTE holder[AES_BYTES];
} ChannelKeys;

extern ChannelKeys channel_keys;

/* Until the holder sets a loss code, one that nobody knows makes the tags look the same. */
void keys_draw_loss_code(void);
const BYTE *keys_loss_code(void);
BOOL keys_loss_code_is_set(void);

/* The replies to STATUS 1 and 2. */
Status keys_report_operator(void);
Status keys_report_loss_code(void);

Status command_set_key(void);

#else

#define keys_draw_loss_code() ((void)0)
#define keys_loss_code_is_set() FALSE

#endif

#endif
