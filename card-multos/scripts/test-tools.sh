#!/bin/sh
# Shows that "make budget" can fail at each limit, and what "make alu" does with and without hcl.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# refuses MESSAGE ARGUMENTS... expects make to fail, and to say so.
refuses() {
  message=$1
  shift
  if make -s BUILD="$work" "$@" >"$work/log" 2>&1 || ! grep -q "$message" "$work/log"; then
    cat "$work/log"
    echo "make $* should have failed with: $message" >&2
    exit 1
  fi
}

refuses 'public memory needs' budget BUDGETED=pilot \
  MAX_PUBLIC=255 MAX_DYNAMIC=100 MAX_STATIC=1000 MAX_EEPROM=2000
for limit in 'session plus stack' 'static memory' 'static plus code'; do
  grep -q "$limit needs" "$work/log"
done

cat >"$work/deep.c" <<'C'
#include <multos.h>
#pragma melpublic
BYTE apdu[255];
#pragma melstatic
BYTE kept[8];
static void inner(void) { multosBlockAdd(255, apdu, apdu, apdu); }
static void (*const table[])(void) = {inner};
static void outer(void) { BYTE big[450]; multosBlockCopy(8, big, kept); table[*kept](); AGAIN; }
void main(void) { outer(); }
C
refuses 'outer(45[0-9]) inner(51[0-9])' budget BUDGETED=full CARD="$work/deep.c" OPTIONS=-DAGAIN=
refuses 'outer is recursive' budget BUDGETED=full CARD="$work/deep.c" OPTIONS="'-DAGAIN=outer()'"

refuses 'multos.com' alu HCL="$work/absent"
refuses 'Error' alu HCL=false
refuses 'must be one of' alu PROFILE=wallet

cat >"$work/hcl" <<'SH'
#!/bin/sh
for last; do :; done
echo "$@" >"$last"
SH
chmod +x "$work/hcl"
PATH="$work:$PATH" make -s BUILD="$work" alu PROFILE=pilot OPTIONS=-DVEILCARD_NO_LOG
grep -q -- '-ansi .*-DVEILCARD_PROFILE_PILOT .*-DVEILCARD_NO_LOG .*-Falu .*src/main.c' "$work/veilcard.alu"
if grep -q host/ "$work/veilcard.alu"; then
  echo "SmartDeck must see its own headers, not the stand-in's." >&2
  exit 1
fi
echo "The budget and the ALU build fail when they should."
