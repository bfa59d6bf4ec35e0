#!/bin/bash
# Builds the package for a Raspberry Pi, and tries its program under qemu-user as a Pi 5's processor.
set -euo pipefail
cd "$(dirname "$0")/.."
package=$(scripts/package.sh arm64)
cargo build --release --locked
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ "$(dpkg-deb --field "$package" Architecture)" = arm64 ]
dpkg-deb --extract "$package" "$scratch"
on_a_pi() { scripts/with-arm64.sh qemu-aarch64 -cpu cortex-a76 "$@"; }

on_a_pi "$scratch/usr/bin/worldtree" simulate --demo --seconds 110 --trace "$scratch/arm64"
"${CARGO_TARGET_DIR:-target}/release/worldtree" simulate --demo --seconds 110 --trace "$scratch/native"
story() { grep -E '"event":"(stroke|call|answer|hatch|game|finale|act)"' "$scratch/$1"; }
diff <(story native) <(story arm64)
echo "The demo tells the same story, in $(story arm64 | wc -l) lines"

# Only the birds' search, here, takes minima of vectors of whole numbers. qemu lists what it runs.
vector_minima() {
  printf '%s\n' "$@" >"$scratch/hall.toml"
  on_a_pi -d in_asm -D "$scratch/ran" "$scratch/usr/bin/worldtree" simulate --config "$scratch/hall.toml" --seconds 15 "${demo[@]}"
  grep -cE '\bsmin +v[0-9]+\.4s' "$scratch/ran" || true
}
demo=()
without=$(vector_minima 'crowd.people = 0')
demo=(--demo)
with=$(vector_minima 'crowd.people = 0')
echo "NEON minima in the code that ran: $with with birds, and $without without"
[ "$with" -gt $((without + 10)) ]
