#!/bin/sh
# budget.sh NAME FOLDER COMPILER FLAGS... prints one build's memory, and fails above the limits.
# The flags include the card's sources, and FOLDER holds its card_map.h.
set -eu
name=$1 folder=$2
shift 2

set -- "$@" -fno-inline -ffunction-sections -fno-common -x c -c /dev/null
"$@" -Os -mcall-prologues -o "$folder/small.o"
"$@" -O0 -DSTANDIN_OPERANDS_IN_FRAME --param min-size-for-stack-sharing=1 -fstack-usage \
  -o "$folder/plain.o"
avr-nm -S -t d "$folder/small.o" >"$folder/symbols"
avr-size -A "$folder/small.o" >"$folder/sections"
avr-objdump -r "$folder/plain.o" >"$folder/relocations"
avr-objdump -d "$folder/plain.o" >"$folder/code"

awk -f "$(dirname "$0")/budget.awk" -v build="$name" -v verbose="${VERBOSE:-}" \
  -v max_public="$MAX_PUBLIC" -v max_dynamic="$MAX_DYNAMIC" \
  -v max_static="$MAX_STATIC" -v max_eeprom="$MAX_EEPROM" \
  "$folder/card_map.h" "$folder/symbols" "$folder/sections" "$folder/plain.su" \
  "$folder/relocations" "$folder/code"
