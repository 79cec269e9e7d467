#!/bin/sh
# Records each profile's sizes for "card profiles", which runs without the cards' compilers.
set -eu
cd "$(dirname "$0")/.."

budget=$(make -s -C card-multos budget)
{
  echo "# Each profile's bytes of code, static memory and RAM, from 'make budget'. Written by: make sizes"
  echo "$budget" | awk 'NF == 8 && $2 ~ /^[0-9]+$/ { print $1, $7, $6, $2 + $5 }'
} >card-multos/sizes.txt

CAP_RECORD=1 CAP_TARGETS=3.0.5 scripts/cap.sh
