/*
 * The end of the one unit in which a host compiles the card; its sources come first, by -include.
 * That lets these tables name what is private to a file. cardmap.c writes card_map.h from a first,
 * preprocessed pass.
 */
#ifndef STANDIN_FIRST_PASS

#include "standin/map.h"

#include "card_map.h"

#define STANDIN_VARIABLE(segment, name) {#name, segment, (BYTE *)&name, sizeof name},
#define STANDIN_FUNCTION(name, wrapsPlatform) {#name, (StandinCode)name, wrapsPlatform},
#define STANDIN_MAIN {"main", standinCardMain, 0},

const StandinVariable standinVariables[] = {STANDIN_VARIABLES{0, STANDIN_CONST, 0, 0}};
const StandinFunction standinFunctions[] = {STANDIN_FUNCTIONS{0, 0, 0}};
const char standinAid[] = STANDIN_AID;
const char standinFci[] = STANDIN_FCI;

/* The meter measures a block up to the next one, so the card's last block needs a successor. */
void standinEndOfCode(void);
void standinEndOfCode(void) {
  standinApdu.la = 0;
}

#endif
