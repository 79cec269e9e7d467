#!/bin/sh
# Converts and verifies the applet's profiles with Oracle's Java Card kit at JC_HOME.
#
#   cap.sh [PROFILE...]   those profiles (or "calibration"), or all, into build/veilcard-PROFILE[-3.0.4].cap
#   CAP_TARGETS           the Java Card versions; "3.0.5 3.0.4" unless set
#   CAP_REMAINDER         each load file is padded to this many bytes past a multiple of 256
#   CAP_RECORD=1          writes the sizes to card-javacard/load-sizes.txt
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
sources=$root/card-javacard/src/main
table=$root/card-javacard/profiles.txt
sizes=$root/card-javacard/load-sizes.txt
targets=${CAP_TARGETS:-3.0.5 3.0.4}
# On a J3R180, whether a large load file installs varies with this remainder. 245 always worked.
remainder=${CAP_REMAINDER:-245}

fail() {
  echo "cap: $*" >&2
  exit 1
}

# The kit's tools exit with 0 even when they fail, so only their verdict line counts.
run_tool() {
  tool=$1
  verdict=$2
  shift 2
  if ! bash "$JC_HOME/bin/$tool.sh" "$@" >"$work/$tool.log" 2>&1 ||
    ! grep -q "$verdict" "$work/$tool.log"; then
    cat "$work/$tool.log" >&2
    fail "Oracle's $tool refused the profile $profile."
  fi
}

# Some algorithms have names only in 3.0.5. They become plain numbers, which 3.0.4 can link too.
compile() {
  "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -g -nowarn --release 8 -encoding UTF-8 \
    -cp "$JC_HOME/lib/api_classic-3.0.5.jar" -d "$work/classes" "$@" ||
    fail "The profile $profile does not compile from its source roots alone."
}

# Writes a class that nothing calls, with $1 more bytes of code than it has at the least.
write_padding() {
  awk -v bytes="$(($1 + 2))" -v package="$package" 'BEGIN {
    print "package " package "; final class Padding { static void fill(short x, short y) {"
    if (bytes % 2 == 1) { print "x = (short) -y;"; bytes -= 3 }
    for (; bytes > 0; bytes -= 2) print "x = y;"
    print "} }"
  }' >"$work/Padding.java"
}

# Converts for the Java Card version $1, and sets "loaded" to the bytes that a card is sent.
convert() {
  version=$1
  rm -rf "$work/out"
  # shellcheck disable=SC2086 # The applets are several arguments.
  run_tool converter 'completed with 0 errors' -classdir "$work/classes" -d "$work/out" \
    -target "$version" -out CAP EXP \
    $applets "$package" "$package_aid" 1.0
  [ -s "$converted" ] || fail "Oracle's converter wrote no CAP file."
  # The descriptor serves only the verifier, and is not loaded.
  loaded=$("$JAVA_HOME/bin/jar" tvf "$converted" |
    awk '/\.cap$/ && !/Descriptor/ { sum += $1 } END { print sum }')
}

# Padding can also lengthen a table of the load file by a byte or two, so it may take another try.
pad() {
  goal=$((loaded + (remainder + 256 - loaded % 256) % 256))
  padding=0
  for _ in 1 2 3 4 5; do
    [ "$loaded" -ne "$goal" ] || return 0
    padding=$((padding + goal - loaded))
    write_padding "$padding"
    compile "$work/Padding.java"
    convert 3.0.5
  done
  fail "No padding gives $profile $goal bytes. Try another CAP_REMAINDER."
}

# Sets the package, its applets, its limit and its source roots, for "profile".
look_up() {
  if [ "$profile" = calibration ]; then
    package=org.veilcard.calibration
    package_aid=0xF0:0x56:0x45:0x49:0x4C:0x43:0x41:0x4C
    applets="-applet $package_aid:0x01 $package.CalibrationApplet"
    # The most that is known to install without an empty applet.
    class='' limit=13362 roots=calibration
    return
  fi
  line=$(awk -v name="$profile" '$1 == name' "$table")
  [ -n "$line" ] || fail "Unknown profile '$profile'. Choose from $(echo "$all" | xargs)."
  read -r _ class limit roots <<LINE
$line
LINE
  package=org.veilcard.applet
  package_aid=0xF0:0x56:0x45:0x49:0x4C:0x43:0x41:0x52:0x44
  applets="-applet $package_aid:0x00 $package.EmptyApplet -applet $package_aid:0x01 $package.$class"
}

build_profile() {
  look_up
  folder=$(echo "$package" | tr . /)
  work=$root/build/cap/$profile
  converted=$work/out/$folder/javacard/${package##*.}.cap
  rm -rf "$work" "$root/build/veilcard-$profile.cap" "$root/build/veilcard-$profile-3.0.4.cap"
  mkdir -p "$work/classes"

  write_padding 0
  set -- "$work/Padding.java"
  [ -z "$class" ] || set -- "$@" "$sources/profiles/$folder/$class.java"
  for name in $roots; do
    set -- "$@" "$sources/$name/$folder"/[[:upper:]]*.java
  done
  compile "$@"
  convert 3.0.5
  bare=$loaded
  pad

  for target in $targets; do
    [ "$target" = "$version" ] || convert "$target"
    [ "$limit" = none ] || [ "$loaded" -le "$limit" ] ||
      fail "The profile $profile has $loaded bytes to load ($bare unpadded), and may have $limit."
    run_tool verifycap 'and 0 errors' -target "$target" "$converted"
    cap=build/veilcard-$profile.cap
    [ "$target" = 3.0.5 ] || cap=build/veilcard-$profile-$target.cap
    cp "$converted" "$root/$cap"
    echo "$cap: verified for Java Card $target; $loaded bytes to load ($bare unpadded, limit $limit)."
  done
}

# "card profiles" shows the recorded sizes, as it runs without the kit.
check_recorded_size() {
  grep -qx "$profile $loaded" "$sizes" && return
  if [ "${CAP_RECORD:-}" = 1 ]; then
    { grep -v "^$profile " "$sizes" && echo "$profile $loaded"; } | LC_ALL=C sort >"$work/sizes"
    cp "$work/sizes" "$sizes"
  elif [ "${VEILCARD_FULL:-}" = 1 ] && [ -z "${CAP_REMAINDER:-}" ]; then
    fail "load-sizes.txt has another size for $profile. Run: make sizes"
  fi
}

[ -n "${JC_HOME:-}" ] ||
  fail "JC_HOME is not set. Point it at Oracle's Java Card Development Kit Tools, 25.1 or later."
if [ ! -f "$JC_HOME/lib/api_classic-3.0.5.jar" ] || [ ! -f "$JC_HOME/bin/converter.sh" ]; then
  fail "$JC_HOME lacks bin/converter.sh or lib/api_classic-3.0.5.jar. Check JC_HOME."
fi
case $remainder in
[0-9] | [1-9][0-9] | 1[0-9][0-9] | 2[0-4][0-9] | 25[0-5]) ;;
*) fail "CAP_REMAINDER is '$remainder', and must be a number from 0 to 255." ;;
esac
if [ -z "${JAVA_HOME:-}" ]; then
  JAVA_HOME=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
  export JAVA_HOME
fi

all=$(awk '/^[a-z]/ { print $1 }' "$table" && echo calibration)
# shellcheck disable=SC2086 # The profiles are several arguments.
[ $# -gt 0 ] || set -- $all
for profile in "$@"; do
  build_profile
  check_recorded_size
  if [ "$profile" = full ] && [ -f "$root/build/veilcard-full.cap" ]; then
    cp "$root/build/veilcard-full.cap" "$root/build/veilcard.cap"
  fi
done
