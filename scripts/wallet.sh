#!/bin/sh
# Starts a server on loopback, and has a simulated card take an offer and answer a request, once for
# SD-JWT and once for BBS. Works in a fresh build/wallet. Needs curl and jq.
set -eu
cd "$(dirname "$0")/.."

PATH=$PWD/build/bin:$PATH
export VEILCARD_PIN=1234 VEILCARD_ADMIN_PIN=87654321
# This server is a toy: keep it away from any real database or key.
unset VEILCARD_SERVER_DATABASE_URL VEILCARD_API_KEY

for tool in curl jq; do
  command -v "$tool" >/dev/null || { echo "make wallet needs $tool." >&2 && exit 1; }
done

rm -rf build/wallet
mkdir build/wallet
cd build/wallet

attributes=name:text,born:date,town:text
veilcard card new my.card --profile wallet
veilcard issuer new id --scheme sd-jwt --attributes "$attributes"
veilcard issuer new badge --scheme bbs --attributes "$attributes"

mkfifo started
veilcard server --issuer id --issuer badge --port 0 --data . --json >started &
server=$!
trap 'kill "$server"' EXIT
trap 'exit 130' INT TERM
url=$(jq -ern 'first(inputs).address' <started)
echo "The server is at $url."

# api PATH [CURL OPTION...] does what an application would.
api() {
  path=$1
  shift
  curl --silent --show-error --fail-with-body --noproxy '*' \
    --header "Authorization: Bearer $(cat api-key)" "$url/api/$path" "$@"
}

for type in id badge; do
  printf '\nThe application offers "%s", and the wallet accepts.\n' "$type"
  api offers --output offer.json --json \
    '{"issuer": "'$type'", "values": {"name": "Ada", "born": "1990-01-31", "town": "Delft"}}'
  VEILCARD_TX_CODE=$(jq -r .tx_code offer.json) \
    veilcard wallet accept "$(jq -r .link offer.json)" --card my.card --yes

  printf '\nThe application asks for the town, and the wallet presents.\n'
  api requests --output request.json --json \
    '{"credentials": [{"issuer": "'$type'", "disclose": ["town"]}]}'
  veilcard wallet present "$(jq -r .link request.json)" --card my.card --yes

  printf 'The application reads: '
  api "requests/$(jq -r .id request.json)" |
    jq -ce 'select(.attributes == {town: "Delft"}) | {status, attributes}'
done

echo
veilcard card list --card my.card
