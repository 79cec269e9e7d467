/* Gives the stand-in on an AVR its standard input and output: a register that simulate.c watches.
 */
#include <avr/io.h>
#include <stdio.h>

static int put(char c, FILE *stream) {
  (void)stream;
  GPIOR1 = (uint8_t)c;
  return 0;
}

static int get(FILE *stream) {
  (void)stream;
  return GPIOR1;
}

__attribute__((constructor)) static void openStreams(void) {
  fdevopen(put, get);
}
