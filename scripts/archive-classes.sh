#!/bin/sh
# Has the JVM archive the classes that the demo loads, in the tree under a prefix, so that the
# command starts sooner. The JVM ignores the archive once the tree has moved or Java has changed.
set -eu
cd "$1/lib/veilcard"

if VEILCARD_OPTS=-XX:ArchiveClassesAtExit=draft.jsa ../../bin/veilcard demo --platform javacard \
  --scheme idemix-1024 --json >/dev/null 2>&1 && [ -f draft.jsa ]; then
  mv -f draft.jsa veilcard.jsa
fi
rm -f draft.jsa
