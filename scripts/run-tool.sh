#!/bin/sh
# Compiles and runs a program that lives beside the conformance suite, whose fixtures it uses.
# usage: scripts/run-tool.sh CLASS [ARGUMENT...], with CLASS relative to org.veilcard.conformance
set -eu
root=$(CDPATH='' cd "$(dirname "$0")/.." && pwd -P)
class=org.veilcard.conformance.${1:?usage: scripts/run-tool.sh CLASS [ARGUMENT...]}
shift

# shellcheck disable=SC2086 # MVN may hold options.
(cd "$root" && ${MVN:-mvn -B} -q -pl simulator-tests -am test-compile dependency:build-classpath \
  -Dmdep.outputFile=target/classpath >&2)
target=$root/simulator-tests/target
exec java -Dveilcard.root="$root" -cp "$target/test-classes:$(cat "$target/classpath")" "$class" "$@"
