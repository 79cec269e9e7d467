#!/bin/sh
# Regenerates the card times of docs/performance.md and the README, the chart, and the counts that
# tests bound. All are modelled, so the load on this machine does not matter.
set -eu
cd "$(dirname "$0")/.."

veilcard=build/bin/veilcard
work=build/bench
rm -rf "$work"
mkdir -p "$work"

# quietly COMMAND... shows the command's progress and warnings only if it fails.
quietly() {
  "$@" 2>"$work/log" || {
    cat "$work/log" >&2
    exit 1
  }
}

for scheme in bbs idemix-2048; do
  quietly "$veilcard" pilot init "$work/$scheme" --scheme "$scheme" --demo-keys \
    --gtfs terminal/ticketing/sample-feed >/dev/null
  for chip in j3r180 j3r180-slow; do
    quietly "$veilcard" pilot simulate "$work/$scheme" --riders 2 --days 1 --chip "$chip" --json \
      >"$work/$scheme.$chip.json"
  done
done

java -cp 'build/lib/veilcard/*' org.veilcard.bench.manual.Manual . "$work"
echo "Wrote README.md, docs/performance.md, docs/images/performance.svg and terminal/bench/baseline.csv."
