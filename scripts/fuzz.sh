#!/bin/sh
# Fuzzes the terminal's parsers and the Java Card with Jazzer, then the MULTOS card with libFuzzer.
# FUZZ_SECONDS is the time for each target. Arguments go to Maven.
set -eu
cd "$(dirname "$0")/.."
export FUZZ_SECONDS="${FUZZ_SECONDS:-600}"

for target in ParsersFuzzTest#fuzz JazzerFuzzTest#replies JazzerFuzzTest#files JazzerFuzzTest#commands; do
  echo "Fuzzing $target for $FUZZ_SECONDS s"
  JAZZER_FUZZ=1 mvn -B -q -pl simulator-tests -am test -Dtest="$target" \
    -Dsurefire.failIfNoSpecifiedTests=false -Djazzer.max_duration="${FUZZ_SECONDS}s" \
    -Djazzer.instrument='org.veilcard.applet.**,org.veilcard.card.**,org.veilcard.credentials.**,org.veilcard.simulator.Card*' "$@"
done
make -C card-multos fuzz
