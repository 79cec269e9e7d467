#!/bin/sh
# Builds the command as build/bin/veilcard, with its jars in build/lib/veilcard.
set -eu
cd "$(dirname "$0")/.."

cli=terminal/cli
lib=build/lib/veilcard

changed() {
  find pom.xml scripts/build.sh terminal card-javacard card-multos \
    -name target -prune -o -newer "$lib/veilcard.jar" -print
}

if [ -x build/bin/veilcard ] && [ -f "$lib/veilcard.jar" ] && [ -z "$(changed)" ]; then
  exit 0
fi

rm -rf "$cli/target/lib" "$cli"/target/veilcard-cli-*.jar
# shellcheck disable=SC2086 # MVN may hold options.
${MVN:-mvn -B -q} -pl "$cli" -am -Dmaven.test.skip package

rm -rf "$lib"
mkdir -p build/bin "$lib"
cp "$cli"/target/lib/*.jar "$lib"
cp "$cli"/target/veilcard-cli-*.jar "$lib/veilcard.jar"
cp "$cli/src/main/launcher/veilcard" "$cli/src/main/launcher/veilcard.cmd" build/bin
chmod +x build/bin/veilcard
mkdir -p build/share/veilcard/prices
cp terminal/simulator/src/main/resources/org/veilcard/simulator/meter/*.csv build/share/veilcard/prices
scripts/archive-classes.sh build
