#!/bin/sh
# Regenerates the tables of docs/performance.md, the README's chart and the counts that tests bound.
# The table of real chips needs the CAP file's size, and so Oracle's kit at JC_HOME.
set -eu
cd "$(dirname "$0")/.."

if [ -n "${JC_HOME:-}" ]; then
  verdict=$(scripts/cap.sh)
  bytes=$(echo "$verdict" | sed -n 's/.* \([0-9][0-9]*\) bytes to load.*/\1/p')
  set -- "${bytes:?scripts/cap.sh gave no size}"
else
  echo "bench: JC_HOME is not set, so the table of real chips stays as it is." >&2
fi

java -cp 'build/lib/veilcard/*' org.veilcard.bench.manual.Manual . "$@"
echo "Wrote docs/performance.md, docs/images/performance.svg and terminal/bench/baseline.csv."
