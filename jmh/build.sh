# Sourced by the scripts beside it. Builds the two jars where they are missing or older than their sources.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
sparrow=$root/target/sparrow.jar
benchmarks=$root/jmh/target/benchmarks.jar

is_stale() { [[ ! -f $1 || -n $(find "${@:2}" -type f -newer "$1" -print -quit) ]]; }

if is_stale "$sparrow" "$root/src/main" "$root/src/build" "$root/pom.xml"; then
  mvn -B -q -f "$root/pom.xml" package -Dmaven.test.skip >&2 && touch "$sparrow" || exit 2
fi
if is_stale "$benchmarks" "$root/jmh/src" "$root/jmh/pom.xml"; then
  rm -rf "$root/jmh/target"
  mvn -B -q -f "$root/jmh/pom.xml" package >&2 || exit 2
fi
