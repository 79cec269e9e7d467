#!/bin/sh
# Regenerates the tables of docs/performance.md, the README's chart and the counts that tests bound.
set -eu
cd "$(dirname "$0")/.."

java -cp 'build/lib/veilcard/*' org.veilcard.bench.manual.Manual .
echo "Wrote docs/performance.md, docs/images/performance.svg and terminal/bench/baseline.csv."
