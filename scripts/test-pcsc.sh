#!/bin/sh
# Tests over the real PC/SC stack, with simulated cards in the virtual reader. Run scripts/build.sh
# first. Takes the parts to run: failures, commands, sharing, pilot, desk, conformance. Needs Linux with
# unshare, ip, curl, pcscd and vsmartcard-vpcd.
#
# vpcd listens on all interfaces, so everything runs in namespaces of its own: no network but
# loopback, a private /run for pcscd's socket, and processes that end with this script.
set -eu
cd "$(dirname "$0")/.."

driver=/usr/lib/pcsc/drivers/serial/libifdvpcd.so
reader='Virtual PCD 00 00'
veilcard=${VEILCARD_COMMAND:-$PWD/build/bin/veilcard}
parts=${*:-failures commands sharing pilot desk conformance}
PATH=$PATH:/usr/sbin:/sbin

fail() {
  echo "test-pcsc: $*" >&2
  exit 1
}

suite() {
  # shellcheck disable=SC2086 # MVN may hold options.
  ${MVN:-mvn -B -q} -pl simulator-tests -am test -Dsurefire.failIfNoSpecifiedTests=false "$@"
}

# Only the first process of the new namespaces has the id 1 and this variable.
if [ "$$" != 1 ] || [ "${VEILCARD_OUTER_NETWORK:-$(readlink /proc/self/ns/net)}" = "$(readlink /proc/self/ns/net)" ]; then
  if ! command -v pcscd >/dev/null || [ ! -f "$driver" ]; then
    [ "${VEILCARD_FULL:-}" != 1 ] || fail "pcscd or vsmartcard-vpcd is not installed."
    echo "test-pcsc: skipped, as pcscd or vsmartcard-vpcd is not installed."
    exit 0
  fi
  [ -x "$veilcard" ] || fail "There is no $veilcard. Run make first."
  # There will be no network, so Maven fetches what it needs now.
  case $parts in *conformance*) suite -Dtest=MeterTest ;; esac
  as_root=
  [ "$(id -u)" = 0 ] || as_root=--map-root-user
  VEILCARD_OUTER_NETWORK=$(readlink /proc/self/ns/net)
  export VEILCARD_OUTER_NETWORK MAVEN_OPTS="${MAVEN_OPTS:-} -Duser.home=$HOME"
  exec unshare ${as_root:+"$as_root"} --net --mount --pid --fork --kill-child --mount-proc \
    scripts/test-pcsc.sh "$@"
fi

ip link set lo up
mount -t tmpfs tmpfs /run
work=/run/test
mkdir -p /run/pcscd "$work/none" "$work/vpcd"
printf 'FRIENDLYNAME "Virtual PCD"\nDEVICENAME /dev/null:0x8C7B\nLIBPATH %s\nCHANNELID 0x8C7B\n' \
  "$driver" >"$work/vpcd/vpcd"
export VEILCARD_PIN=1234 VEILCARD_ADMIN_PIN=87654321

await() {
  tries=600
  until "$@"; do
    tries=$((tries - 1))
    [ "$tries" -gt 0 ] || fail "Gave up waiting for: $*"
    sleep 0.1
  done
}

start_pcscd() {
  pcscd --foreground --config "$work/$1" >"$work/pcscd.log" 2>&1 &
  pcscd=$!
  await test -S /run/pcscd/pcscd.comm
}

stop() {
  kill "$1" 2>/dev/null || true
  wait "$1" 2>/dev/null || true
}

serve() {
  "$veilcard" card serve --card "$work/$1" 2>"$work/serve.log" &
  server=$!
}

# check STATUS EXPECTED PATTERN judges the command whose output is in $work/out.
check() {
  if [ "$1" != "$2" ] || ! grep -Eq "$3" "$work/out"; then
    cat "$work/out" >&2
    fail "Expected status $2 and /$3/, but got status $1 and the output above."
  fi
  echo "ok: $3"
}

# expect STATUS PATTERN ARGUMENT... runs veilcard.
expect() {
  expected=$1 pattern=$2 status=0
  shift 2
  "$veilcard" "$@" >"$work/out" 2>&1 || status=$?
  check "$status" "$expected" "$pattern"
}

# begin ARGUMENT... starts veilcard, and finish STATUS PATTERN judges it.
begin() {
  : >"$work/out"
  "$veilcard" "$@" >"$work/out" 2>&1 &
  terminal=$!
}

finish() {
  status=0
  wait "$terminal" || status=$?
  check "$status" "$1" "$2"
}

failures() {
  expect 3 'service is not running' readers
  start_pcscd none
  expect 3 'no reader is connected' readers
  stop "$pcscd"
  start_pcscd vpcd
  expect 3 'no card in the reader' card list --reader "$reader"
  expect 3 'Several readers match' card list --reader virtual
  expect 0 'Made the simulated card' card new "$work/card"

  # A waiting terminal outlives the service.
  begin issue --reader "$reader" --wait 120 --issuer "$work/pass" zone=2 name=Ann
  await grep -q Waiting "$work/out"
  stop "$pcscd"
  start_pcscd vpcd
  serve card
  finish 0 'Issued a credential'

  begin prepare --reader "$reader" --issuer "$work/pass" --count 25
  await grep -q Preparing "$work/out"
  stop "$server"
  finish 3 'pulled away'
  stop "$pcscd"
}

# commands_on PROTOCOL OPTION... takes a blank card to a verified proof and a timing report.
commands_on() {
  protocol=$1
  shift
  expect 0 blank card new "$work/$protocol" --blank "$@"
  serve "$protocol"
  expect 0 'Kind +blank' card list --reader "$reader" --wait 120
  expect 0 "$protocol, ATR" readers
  expect 0 Personalised card personalise --reader "$reader"
  expect 0 'simulator time' issue --reader "$reader" --issuer "$work/pass" zone=2 name=Ann
  expect 0 '^< .*61[0-9A-F]{2}$' show --reader "$reader" --issuer "$work/pass" --disclose zone \
    --short-apdus --trace --out "$work/proof"
  expect 0 'zone = 2' verify --issuer "$work/pass" "$work/proof"
  expect 0 '"basis" *: *"simulator"' bench --reader "$reader" --scheme idemix-1024 --attributes 2 \
    --runs 2 --yes --json
  expect 0 'Timed [0-9]+ terms' card calibrate --reader "$reader" --runs 1 --out "$work/prices.csv"
  expect 0 "modelled total for prices, contact" bench --reader "$reader" --chip "$work/prices.csv" \
    --scheme idemix-1024,uprove-p256 --attributes 1 --disclosed 1 --runs 1 --yes
  expect 0 'pseudonym .* [+][0-9]' bench --reader "$reader" --features --scheme idemix-1024 \
    --runs 1 --yes
  stop "$server"
}

commands() {
  start_pcscd vpcd
  commands_on T=0 --platform multos --quirk t0
  commands_on T=1 --platform javacard
  expect 0 operator operator new "$work/operator"
  expect 0 operator card new "$work/tapped" --operator "$work/operator"
  serve tapped
  expect 0 'gate tap .* [+-][0-9,]+ %' bench --reader "$reader" --wait 120 --tap --operator "$work/operator" \
    --scheme uprove-p256 --attributes 1 --disclosed 1 --runs 2 --yes
  stop "$server"
  stop "$pcscd"
}

# other_program MODE starts a second PC/SC program, and waits until it has reached the card.
other_program() {
  : >"$work/other.log"
  java scripts/PollingProgram.java "$reader" "$1" >"$work/other.log" &
  other=$!
  await grep -q reached "$work/other.log"
}

# Desktops poll every card, and many readers carry only short APDUs.
sharing() {
  start_pcscd vpcd
  expect 0 'Made the simulated card' card new "$work/shared" --quirk short-apdus
  serve shared
  other_program poll
  for zone in 1 2; do
    expect 0 'Issued a credential' issue --reader "$reader" --issuer "$work/pass" zone="$zone" name=Ann
  done
  expect 0 'zone = 2' show --reader "$reader" --issuer "$work/pass" --disclose zone
  stop "$other"
  other_program hold
  expect 3 'Another program holds the card' card list --reader "$reader"
  stop "$other"
  expect 0 pass card list --reader "$reader"
  stop "$server"
  stop "$pcscd"
}

# A gate with no back office admits a rider, outlives the service, and then refuses a passback.
# Its reader, and the desk's, carry only short APDUs.
pilot() {
  expect 0 stations pilot init "$work/town" --gtfs terminal/ticketing/sample-feed --demo-keys
  expect 0 'to the gate' pilot gates add "$work/town" central --station central --out "$work/gate"
  expect 0 blank card new "$work/rider" --blank --quirk short-apdus
  printf 'rider,product\n1,single\n' >"$work/riders.csv"
  start_pcscd vpcd
  serve rider
  expect 0 'Served 1' pilot enrol "$work/town" "$work/riders.csv" --reader "$reader"

  begin pilot gate "$work/gate" --reader "$reader" --json
  await grep -q '"open":true' "$work/out"
  stop "$server"
  stop "$pcscd"
  start_pcscd vpcd
  serve rider
  await grep -q passed_back "$work/out"
  echo 'ok: the gate opened, and refused a passback'
  stop "$terminal"
  stop "$server"
  stop "$pcscd"
}

# browse PATH [OPTION...] puts a page of the office in $work/out, once its job at the desk has ended.
browse() {
  url=$office${1#/}
  shift
  url=$(curl --silent --show-error --noproxy '*' --cookie "$work/cookies" --cookie-jar "$work/cookies" \
    --location --output "$work/out" --write-out '%{url_effective}' "$@" "$url")
  if grep -q 'http-equiv="refresh"' "$work/out"; then
    sleep 0.5
    browse "${url#"$office"}"
  fi
}

# field NAME gives that field of the last page, as a form sends it.
field() {
  printf '%s=%s' "$1" "$(sed -n "s|.*name=\"$1\" value=\"\([^\"]*\)\".*|\1|p" "$work/out" | head -n 1)"
}

# A clerk's forms, with the card in the reader and then pulled from it.
desk() {
  export VEILCARD_PASSWORD=a-long-test-password
  expect 0 stations pilot init "$work/shop" --gtfs terminal/ticketing/sample-feed --demo-keys
  expect 0 'can log in' pilot staff add "$work/shop" ada
  expect 0 blank card new "$work/customer" --blank --profile pilot
  start_pcscd vpcd
  serve customer
  "$veilcard" pilot serve "$work/shop" --port 0 --reader "$reader" >"$work/office.log" 2>&1 &
  terminal=$!
  await grep -q 'Open http' "$work/office.log"
  office=$(sed -n 's/^Open //p' "$work/office.log")

  browse /login --data "name=ada&password=$VEILCARD_PASSWORD&next=/desk"
  csrf=$(field csrf)
  browse /desk/enrol --data "$csrf&rider=7&name=Ann"
  check 0 0 'The card is ready'
  browse /desk/riders/7
  browse /desk/riders/7/sell \
    --data "$csrf&$(field reference)&$(field terms:single)&product=single&quantity=2&payment=CASH"
  check 0 0 '5\.00 EUR'

  stop "$server"
  stop "$pcscd"
  start_pcscd vpcd
  serve customer
  browse /desk/riders/7/top-up --data "$csrf"
  check 0 0 '<li>2 rides'
  browse /sales.csv
  check 0 0 ',single,1,0,5\.00,EUR,.*,ada,Cash'
  stop "$terminal"
  stop "$server"
  stop "$pcscd"
}

# Left out are the cases about the simulated chip and the proofs' contents, to which a reader makes no difference.
cases='org/veilcard/conformance/*Test,org/veilcard/conformance/uprove/*Test'
cases=$cases',org/veilcard/conformance/compound/FeatureTest'
cases=$cases',!*PowerCutTest,!WearTest,!QuirkTest,!JavaCardTest,!DocumentationTest'
cases=$cases',!UnlinkabilityTest,!ProfilePinsTest,!RemotePartiesTest'

conformance() {
  start_pcscd vpcd
  for protocol in T=0 T=1; do
    suite -o -Dveilcard.pcsc="$protocol" -Dtest="$cases"
    echo "ok: conformance under $protocol"
  done
  stop "$pcscd"
}

expect 0 'Made the issuer' issuer new "$work/pass" --demo-key --attributes zone:int,name:text
for part in $parts; do
  case $part in
    failures) failures ;;
    commands) commands ;;
    sharing) sharing ;;
    pilot) pilot ;;
    desk) desk ;;
    conformance) conformance ;;
    *) fail "There is no part called $part." ;;
  esac
done
