#!/bin/sh
# Installs what scripts/build.sh made under a prefix, such as /usr/local. The tree can be moved.
set -eu

if [ $# != 1 ] || [ -z "$1" ]; then
  echo "usage: scripts/install.sh PREFIX" >&2
  exit 2
fi
mkdir -p "$1"
prefix=$(CDPATH='' cd "$1" && pwd -P)
cd "$(dirname "$0")/.."
if [ ! -f build/lib/veilcard/veilcard.jar ] || [ "$prefix" = "$(pwd -P)/build" ]; then
  echo "install: Run make first, and choose a prefix other than build." >&2
  exit 2
fi

lib=$prefix/lib/veilcard
share=$prefix/share/veilcard
completions=$prefix/share/bash-completion/completions

rm -rf "$lib" "$share"
mkdir -p "$prefix/bin" "$lib" "$share/scripts" "$share/card-javacard/src" "$completions"
cp build/bin/veilcard build/bin/veilcard.cmd "$prefix/bin"
cp build/lib/veilcard/*.jar "$lib"
build/bin/veilcard completion >"$completions/veilcard"
cp -R build/share/veilcard/prices LICENSE README.md docs examples "$share"
rm -rf "$share"/examples/*/target

# A CAP takes Oracle's kit and an ALU takes SmartDeck, so the cards' sources come along.
cp scripts/cap.sh "$share/scripts"
cp -R card-javacard/src/main "$share/card-javacard/src"
cp card-javacard/*.txt "$share/card-javacard"
cp -R card-multos "$share"
for cap in build/veilcard*.cap; do
  if [ -f "$cap" ]; then
    mkdir -p "$share/build"
    cp "$cap" "$share/build"
  fi
done

[ "${VEILCARD_WILL_MOVE:-}" = 1 ] || scripts/archive-classes.sh "$prefix"
