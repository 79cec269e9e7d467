#!/bin/sh
# Times our Idemix verifier and issuer beside gabi's, on the same keys. Needs Go.
set -eu
VEILCARD_FULL=1 exec "$(dirname "$0")/run-tool.sh" gabi.HostBenchmark "$@"
