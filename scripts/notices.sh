#!/bin/bash
# Writes packaging/notices.txt, the licences of all that is in the program, with cargo-about.
# With --check, it only sees that the file has every crate in its present version.
set -euo pipefail
cd "$(dirname "$0")/.."
notices=packaging/notices.txt

if [ "${1:-}" != --check ]; then
  cargo about --version >/dev/null 2>&1 || cargo install --locked --features cli cargo-about@0.9.3
  cargo about generate --locked --offline --fail --config packaging/about.toml packaging/about.hbs |
    tr -d '\r' | sed 's/[[:space:]]*$//' >$notices
fi
mapfile -t targets < <(sed -n 's/^targets = //p' packaging/about.toml | grep -oE '[a-z0-9_-]+')
crates() { cargo tree --locked --edges normal --prefix none "${targets[@]/#/--target=}" | grep . | sed -E 's/ v([^ ]+).*/ \1/' | sort -u; }
missing=$(crates | comm -23 - <(awk '/^Used by: / { sub(/,$/, "", $4); print $3, $4 }' $notices | sort -u) | sed '/^worldtree /d')
[ -z "$missing" ] || { printf '%s lacks these; run scripts/notices.sh:\n%s\n' $notices "$missing" >&2; exit 1; }
