#!/bin/sh
# Converts the applet to build/veilcard.cap and verifies it, with Oracle's Java Card kit at JC_HOME.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
target=3.0.5
package=org.veilcard.applet
package_aid=0xF0:0x56:0x45:0x49:0x4C:0x43:0x41:0x52:0x44
applet_aid=$package_aid:0x01
work=$root/build/cap
cap=$root/build/veilcard.cap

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
    fail "Oracle's $tool refused the applet."
  fi
}

component_size() {
  wc -c <"$work/components/$folder/javacard/$1.cap" | tr -d ' '
}

rm -rf "$work" "$cap"
[ -n "${JC_HOME:-}" ] ||
  fail "JC_HOME is not set. Point it at Oracle's Java Card Development Kit Tools, 25.1 or later."
api=$JC_HOME/lib/api_classic-$target.jar
if [ ! -f "$api" ] || [ ! -f "$JC_HOME/bin/converter.sh" ]; then
  fail "$JC_HOME lacks bin/converter.sh or lib/api_classic-$target.jar. Check JC_HOME."
fi
if [ -z "${JAVA_HOME:-}" ]; then
  JAVA_HOME=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
  export JAVA_HOME
fi

mkdir -p "$work/classes" "$work/components"
find "$root/card-javacard/src/main" -name '*.java' ! -name package-info.java -exec \
  "$JAVA_HOME/bin/javac" -g --release 8 -encoding UTF-8 -cp "$api" -d "$work/classes" {} + ||
  fail "The applet does not compile against Java Card $target."

folder=$(echo "$package" | tr . /)
converted=$work/out/$folder/javacard/applet.cap
run_tool converter 'completed with 0 errors' -classdir "$work/classes" -d "$work/out" \
  -target "$target" -out CAP EXP -applet "$applet_aid" "$package.VeilcardApplet" \
  "$package" "$package_aid" 1.0
[ -s "$converted" ] || fail "Oracle's converter wrote no CAP file."
run_tool verifycap 'and 0 errors' -target "$target" "$converted"
cp "$converted" "$cap"

# A card is sent these components; the descriptor serves only the verifier.
(cd "$work/components" && "$JAVA_HOME/bin/jar" xf "$cap")
loaded=0
for component in Header Directory Import Applet Class Method StaticField ConstantPool RefLocation; do
  loaded=$((loaded + $(component_size "$component")))
done
echo "build/veilcard.cap: verified for Java Card $target; $loaded bytes to load, of which $(component_size Method) are methods."
