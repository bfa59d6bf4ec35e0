#!/bin/bash
# day.sh [HOURS]: memory over a simulated day of real performances and silence.
set -euo pipefail
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE_DATA PYTHONPATH=scripts/judges
[ -n "${WORLDTREE:-}" ] || cargo build --release --locked
exec python3 -B scripts/bench/day.py "${WORLDTREE:-target/release/worldtree}" "${1:-24}"
