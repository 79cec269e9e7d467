#!/bin/sh
# Starts a small pilot on simulated cards and the demo keys, in a fresh build/pilot.
# Set PORT to choose the port; by default a free one is taken.
set -eu
cd "$(dirname "$0")/.."

veilcard=build/bin/veilcard
pilot=build/pilot/operator
town=build/pilot/town

# This pilot is a toy: keep it away from any real database.
export VEILCARD_DATABASE_URL="$town/office.db"

rm -rf build/pilot
"$veilcard" pilot init "$pilot" --gtfs terminal/ticketing/sample-feed --demo-keys
echo
echo "Three days in the life of eight riders, to fill the reports:"
"$veilcard" pilot simulate "$pilot" --riders 8 --days 3 --keep "$town"

password=$(od -An -N8 -tx1 /dev/urandom | tr -d ' \n')
VEILCARD_PASSWORD=$password "$veilcard" pilot staff add "$pilot" staff >/dev/null
echo
echo "Log in as 'staff' with the password $password. Ctrl-C stops the pilot."
exec "$veilcard" pilot serve "$pilot" --port "${PORT:-0}" --cards "$town/cards" \
  --trial-gates "$town/gates"
