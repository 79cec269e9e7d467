#!/bin/sh
# Runs a pilot as an operator would deploy it: two instances of the office on PostgreSQL, each with
# its own copy of the folder, and a gate that syncs over TLS. Everything listens on loopback.
# Run scripts/build.sh first. Needs PostgreSQL, openssl and curl.
set -eu
cd "$(dirname "$0")/.."

veilcard=${VEILCARD_COMMAND:-$PWD/build/bin/veilcard}

fail() {
  echo "test-office: $*" >&2
  exit 1
}

[ -x "$veilcard" ] || fail "There is no $veilcard. Run make first."
if [ "${1:-}" != --with-database ]; then
  exec scripts/with-postgres.sh scripts/test-office.sh --with-database
fi

work=$(mktemp -d)
servers=
finish() {
  for server in $servers; do kill "$server" 2>/dev/null || true; done
  wait
  rm -rf "$work"
}
trap finish EXIT
trap 'exit 130' INT TERM

export VEILCARD_DATABASE_URL="$VEILCARD_TEST_POSTGRES"
export VEILCARD_PASSWORD=a-long-test-password VEILCARD_METRICS_KEY=a-long-key-for-metrics

# expect STATUS PATTERN COMMAND... runs a command, and judges its status and output.
expect() {
  expected=$1 pattern=$2 status=0
  shift 2
  "$@" >"$work/out" 2>&1 || status=$?
  if [ "$status" != "$expected" ] || ! grep -Eq "$pattern" "$work/out"; then
    cat "$work/out" >&2
    fail "Expected status $expected and /$pattern/, but got status $status and the output above."
  fi
  echo "ok: $pattern"
}

pilot() {
  "$veilcard" pilot "$@"
}

browse() {
  curl --silent --show-error --fail-with-body --noproxy '*' --cacert "$work/chain.pem" \
    --cookie "$work/cookies" --cookie-jar "$work/cookies" --location "$@"
}

# serve NAME starts an instance on that copy of the folder, and sets $server and $address.
serve() {
  : >"$work/$1.log"
  "$veilcard" pilot serve "$work/$1" --port 0 --tls-cert "$work/chain.pem" --tls-key "$work/key.pem" \
    >"$work/$1.log" 2>&1 &
  server=$!
  servers="$servers $server"
  until address=$(grep -o 'https://[0-9.:]*' "$work/$1.log"); do
    kill -0 "$server" 2>/dev/null || fail "The instance did not start: $(cat "$work/$1.log")"
    sleep 0.2
  done
}

# This writes the key in OpenSSL's own form, behind the curve's parameters.
openssl ecparam -name prime256v1 -genkey -out "$work/key.pem"
openssl req -x509 -key "$work/key.pem" -subj /CN=office -addext subjectAltName=IP:127.0.0.1 \
  -days 1 -out "$work/chain.pem"

expect 0 stations pilot init "$work/first" --gtfs terminal/ticketing/sample-feed --demo-keys
expect 0 'can log in' pilot staff add "$work/first" ada
cp -R "$work/first" "$work/second"
serve second
second=$address
serve first
first=$address first_server=$server

expect 0 '"status" : "ok"' browse "$second/health"
expect 0 'Log out ada' browse "$first/login" --data "name=ada&password=$VEILCARD_PASSWORD"

# A ticket from the second folder opens a gate of the first instance, and the second reports it.
mkdir "$work/cards"
printf 'rider,product\n1,single\n' >"$work/riders.csv"
expect 0 'Served 1' pilot enrol "$work/second" "$work/riders.csv" --cards "$work/cards"
expect 0 'to the gate' pilot gates add "$work/first" trusting --station central --out "$work/trusting" \
  --office "$first" --trust "$work/chain.pem"
expect 0 '^open' pilot gate "$work/trusting" --card "$(find "$work/cards" -name '*.card')"
expect 0 . pilot gate "$work/trusting" --sync
expect 0 ',central,Central,0,1,0' browse "$second/ridership.csv"
expect 0 'outcome="ride",station="central"} 1' browse "$second/metrics" \
  --header "Authorization: Bearer $VEILCARD_METRICS_KEY"
expect 22 401 browse "$second/metrics"

expect 0 'to the gate' pilot gates add "$work/first" wary --station market --out "$work/wary" --office "$first"
expect 3 '[-]-trust' pilot gate "$work/wary" --sync
expect 0 'Gate wary at Market: never synced' browse "$second/"

# A list that would fill this heap several times over if its rows were kept.
awk 'BEGIN { print "rider,name,product"; for (i = 2; i <= 200000; i++) print i ",Rider " i ",single" }' \
  >"$work/long.csv"
expect 0 '^200000, Rider' env VEILCARD_OPTS=-Xmx40m "$veilcard" pilot enrol "$work/first" "$work/long.csv" --check

# One tariff for both, whichever folder is edited, and whichever instance is left.
edit() {
  sed "$2" "$work/$1/products.csv" >"$work/edited"
  mv "$work/edited" "$work/$1/products.csv"
}
edit first 's/2\.50/2.75/'
expect 0 '>2\.75<' browse "$first/tariff"
kill "$first_server"
expect 0 '>2\.75<' browse "$second/tariff"
edit second 's/2\.75/2 90/'
expect 0 'edit not in force' browse "$second/health"
expect 0 '>2\.75<' browse "$second/tariff"
expect 2 'products.csv, line 2' pilot check "$work/second"
expect 0 ',single,1,0,2\.50,EUR' browse "$second/sales.csv"
