#!/bin/sh
# Packs what scripts/build.sh made into build/veilcard-VERSION.tar.gz, and prints that path.
set -eu
cd "$(dirname "$0")/.."

name=$(build/bin/veilcard --version | tr ' ' -)
rm -rf build/dist
VEILCARD_WILL_MOVE=1 scripts/install.sh "build/dist/$name"
tar -czf "build/$name.tar.gz" -C build/dist "$name"
rm -rf build/dist
echo "build/$name.tar.gz"
