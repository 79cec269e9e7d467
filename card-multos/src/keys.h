/* The keys of an operator card. */
#ifndef KEYS_H
#define KEYS_H

#include "memory.h"

/* As P2 of SET KEY names them. */
enum { KEY_GATE_0, KEY_GATE_1, KEY_DESK, KEY_HOLDER, KEY_LOSS, KEY_DESK_SECRET, KEY_DESK_NOTE };

/* The bits of session.keys that PERSONALISE needs. */
#define KEYS_OF_OPERATOR ((1 << KEY_LOSS) - 1)

#define DESK_MODULUS_BYTES 256

#if WITH_OPERATOR

typedef struct {
  BYTE gate[2][AES_BYTES];
  BYTE desk[DESK_MODULUS_BYTES];
  BYTE holder[AES_BYTES];
} ChannelKeys;

/* A key that a card may lack. */
typedef struct {
  BYTE key[AES_BYTES];
  BOOL set;
} OptionalKey;

extern ChannelKeys channel_keys;
extern OptionalKey desk_secret;

/*
 * Part of PERSONALISE. Until the holder sets a loss code, one that nobody knows makes the tags look
 * the same. A desk secret from an earlier session is dropped.
 */
void keys_personalise(void);

const BYTE *keys_loss_code(void);
BOOL keys_loss_code_is_set(void);

/* The replies to STATUS 1, 2 and 5. */
Status keys_report_operator(void);
Status keys_report_loss_code(void);
Status keys_report_desk_note(void);

Status command_set_key(void);

#else

#define keys_personalise() ((void)0)
#define keys_loss_code_is_set() FALSE

#endif

#endif
