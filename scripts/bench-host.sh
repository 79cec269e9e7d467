#!/bin/sh
# Times our Idemix verifier and issuer beside gabi's, on the same keys. Needs Go.
# Arguments go to Maven.
set -eu
cd "$(dirname "$0")/.."
VEILCARD_FULL=1 exec mvn -q -pl simulator-tests -am test -Dtest=HostBenchmark \
  -Dsurefire.failIfNoSpecifiedTests=false "$@"
