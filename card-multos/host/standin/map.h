/* What the stand-in knows of the card's program. card.c fills it in. */
#ifndef STANDIN_MAP_H
#define STANDIN_MAP_H

#include "../include/standin_calls.h"

typedef enum { STANDIN_PUBLIC, STANDIN_SESSION, STANDIN_STATIC, STANDIN_CONST } StandinSegment;

typedef struct {
  const char *name;
  StandinSegment segment;
  BYTE *bytes;
  size_t size;
} StandinVariable;

typedef void (*StandinCode)(void);

typedef struct {
  const char *name;
  StandinCode code;
  BOOL wrapsPlatform; /* Its work is its caller's, in a profile. */
} StandinFunction;

/* Both lists end with a null name. */
extern const StandinVariable standinVariables[];
extern const StandinFunction standinFunctions[];

/* The card's attributes of these names, in hexadecimal, or empty. */
extern const char standinAid[], standinFci[];

void standinCardMain(void);

#endif
