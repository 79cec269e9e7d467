#!/bin/sh
# Builds the gate's own program as build/veilcard-gate, a folder to copy to each gate's computer.
set -eu
cd "$(dirname "$0")/.."

gate=terminal/ticketing/gate
out=build/veilcard-gate

rm -rf "$out" "$gate/target/dependency" "$gate"/target/veilcard-gate-*.jar
# shellcheck disable=SC2086 # MVN may hold options.
${MVN:-mvn -B -q} -pl "$gate" -am -Dmaven.test.skip -DincludeScope=runtime \
  package dependency:copy-dependencies

mkdir -p "$out/bin" "$out/lib"
cp "$gate"/target/dependency/*.jar "$out/lib"
cp "$gate"/target/veilcard-gate-*.jar "$out/lib/veilcard-gate.jar"
cp "$gate/src/main/launcher/veilcard-gate" "$out/bin"
cp LICENSE "$out"
echo "$out/bin/veilcard-gate"
