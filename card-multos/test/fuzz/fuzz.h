/* The fuzzer's parts: its mathematics (openssl.c) and its terminal (terminal.c). */
#ifndef FUZZ_H
#define FUZZ_H

#include "../../host/standin/standin.h"

#define AES_BLOCK 16

/* Restarts the card's randomness, which is the simulator's after seedRandom(0). */
void restartRandom(void);

/* The base of the card's latest power. After OPEN CHANNEL, that is the desk's secret r. */
StandinBytes latestBase(void);

/* CBC, or ECB without an IV. */
void opensslAes(bool encipher, const BYTE *key, const BYTE *iv, StandinBytes in, BYTE *out);
void opensslCmac(const BYTE *key, StandinBytes message, BYTE *out);

/* Resets the card and selects the application. */
void terminalConnect(void);

/* Sends bytes as they are. */
void terminalSendRaw(StandinBytes apdu);

/* Sends a command, protected if a channel is open and chained if long, and fetches its reply. */
void terminalSend(const BYTE header[4], StandinBytes data);

/* The status word of the latest reply, from inside its protection. */
WORD terminalStatus(void);

#define MAX_COMMAND_DATA 320

void fuzzFail(const char *problem, StandinBytes detail) __attribute__((noreturn));

#endif
