/* simulate PROGRAM runs an AVR build of the stand-in in simavr, on this process's own streams. */
#include <stdio.h>
#include <stdlib.h>

#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>

#define GPIOR1_ADDRESS 0x4A

/* The real chip's 16 KB would not hold the card's static memory. The Makefile links for this. */
#define LAST_RAM_ADDRESS 0xFEFF

static uint8_t get(avr_t *avr, avr_io_addr_t address, void *context) {
  (void)avr, (void)address, (void)context;
  fflush(stdout);
  int c = getchar();
  if (c == EOF)
    exit(EXIT_SUCCESS);
  return (uint8_t)c;
}

static void put(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
  (void)avr, (void)address, (void)context;
  putchar(value);
}

static void logErrors(avr_t *avr, const int level, const char *format, va_list arguments) {
  (void)avr;
  if (level == LOG_ERROR)
    vfprintf(stderr, format, arguments);
}

int main(int argc, char **argv) {
  static elf_firmware_t firmware;
  avr_global_logger_set(logErrors);
  avr_t *avr = avr_make_mcu_by_name("atmega1284p");
  if (argc != 2 || !avr || elf_read_firmware(argv[1], &firmware) != 0) {
    fputs("usage: simulate PROGRAM\n", stderr);
    return EXIT_FAILURE;
  }
  avr->ramend = LAST_RAM_ADDRESS;
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr_register_io_read(avr, GPIOR1_ADDRESS, get, NULL);
  avr_register_io_write(avr, GPIOR1_ADDRESS, put, NULL);
  while (avr_run(avr) == cpu_Running)
    continue;
  fprintf(stderr, "The AVR stopped at %X.\n", (unsigned)avr->pc);
  return EXIT_FAILURE;
}
