#!/bin/bash
# Each built-in drum beside recordings of real ones. See docs/sound.md.
set -euo pipefail
data=$(scripts/data.sh)
scripts/packages.sh kits
if [ -z "${WORLDTREE:-}" ]; then
  cargo build --release --locked
  WORLDTREE=${CARGO_TARGET_DIR:-target}/release/worldtree
fi
/usr/bin/python3 -B scripts/judges/judge_drums.py "$WORLDTREE" "$data"
