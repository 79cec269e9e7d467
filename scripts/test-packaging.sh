#!/bin/sh
# Runs the archive and an installation from outside the checkout, and builds the examples against
# the installed library. Run scripts/build.sh first. This installs the library into Maven's local
# repository; MVN='mvn -B -q -Dmaven.repo.local=DIR' chooses another.
set -eu
cd "$(dirname "$0")/.."
root=$PWD

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mvn=${MVN:-mvn -B -q}

archive=$(scripts/dist.sh)
mkdir "$work/from archive"
tar -xzf "$archive" -C "$work/from archive"
scripts/install.sh "$work/a prefix"
ln -s "a prefix/bin/veilcard" "$work/linked"
# shellcheck disable=SC2086 # It holds options.
$mvn -pl terminal/simulator -am -Dmaven.test.skip install

cd "$work"
# An empty cache makes the MULTOS card compile from the sources in the jar.
export XDG_CACHE_HOME="$work/cache"
for veilcard in "from archive"/veilcard-*/bin/veilcard ./linked; do
  "$veilcard" demo --platform javacard,multos >demo.txt
  if [ "$(grep -c 'the proof is valid' demo.txt)" != 2 ]; then
    cat demo.txt >&2
    exit 1
  fi
  echo "ok: $veilcard demo"
done

# An empty file is enough to show where flash looks: it calls the one that it finds damaged.
mkdir checkout
cp -R "$root/build/bin" "$root/build/lib" "$root/build/share" checkout
mkdir -p "a prefix/share/veilcard/build"
touch checkout/veilcard-full.cap
: >"a prefix/share/veilcard/build/veilcard-full.cap"
for veilcard in checkout/bin/veilcard ./linked; do
  ("$veilcard" flash --reader any --profile full --dry-run 2>&1 || true) | grep -q 'is damaged'
  echo "ok: $veilcard flash finds its CAP file"
done

bash -c '. "a prefix/share/bash-completion/completions/veilcard" && complete -p veilcard' >/dev/null
echo "ok: completion"

for example in "a prefix"/share/veilcard/examples/*/pom.xml; do
  # shellcheck disable=SC2086
  $mvn -f "$example" test
  echo "ok: $example"
done
