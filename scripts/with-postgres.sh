#!/bin/sh
# Runs a command beside a throwaway PostgreSQL server on loopback, which the back office's tests
# find in VEILCARD_TEST_POSTGRES. For example: scripts/with-postgres.sh make test
set -eu

if [ $# -eq 0 ]; then
  echo "usage: $0 COMMAND [ARGUMENT...]" >&2
  exit 2
fi

# Debian keeps the server's programs off the PATH.
for dir in /usr/lib/postgresql/*/bin; do PATH=$PATH:$dir; done
if ! initdb=$(command -v initdb); then
  echo "$0: PostgreSQL is not installed. On Debian: apt-get install postgresql" >&2
  exit 2
fi
bin=$(dirname "$initdb")
work=$(mktemp -d)

# The server refuses to run as root.
server() (
  cd "$work"
  if [ "$(id -u)" -eq 0 ]; then runuser -u postgres -- "$@"; else "$@"; fi
)

stop() {
  server "$bin/pg_ctl" -D data -m immediate stop >/dev/null 2>&1 || true
  rm -rf "$work"
}
trap stop EXIT
trap 'exit 130' INT TERM

password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "$password" >"$work/password"
if [ "$(id -u)" -eq 0 ]; then chown -R postgres "$work"; fi
server "$bin/initdb" -D data -U veilcard -A scram-sha-256 --pwfile password -E UTF8 --no-locale \
  --no-sync >/dev/null

port=$((20000 + $$ % 10000))
last=$((port + 5))
until server "$bin/pg_ctl" -D data -l log -w start \
  -o "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off" >/dev/null; do
  port=$((port + 1))
  if [ "$port" -gt "$last" ]; then
    cat "$work/log" >&2
    exit 1
  fi
done

VEILCARD_TEST_POSTGRES="jdbc:postgresql://127.0.0.1:$port/postgres?user=veilcard&password=$password" "$@"
