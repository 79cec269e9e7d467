#!/bin/sh
# Times our code beside zkryptium's and gabi's, compares the mechanisms, and writes both into
# docs/choosing-a-scheme.md. Needs Cargo and Go. Run scripts/build.sh first.
set -eu
cd "$(dirname "$0")/.."

for tool in cargo go; do
  if ! command -v "$tool" >/dev/null; then
    echo "bench-host: $tool is not installed, and builds one of the programs that we time." >&2
    exit 2
  fi
done
cargo build --quiet --release --locked --target-dir build/zkryptium \
  --manifest-path simulator-tests/zkryptium/Cargo.toml
(cd simulator-tests/gabi && go build -buildvcs=false -o ../../build/gabi-judge .)

# Each program has one thread at work, and is charged with the CPU time of its whole process.
GOMAXPROCS=1 exec java -XX:+UseSerialGC -cp 'build/lib/veilcard/*' \
  org.veilcard.bench.peers.HostBenchmark \
  build/zkryptium/release/zkryptium-judge build/gabi-judge docs/choosing-a-scheme.md
