#!/bin/bash
# busy-day.sh [MINUTES]: memory of a live show with a window, visitors, finales, presets and edits.
set -euo pipefail
WORLDTREE=$(scripts/program.sh)
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE WORLDTREE_DATA PYTHONPATH=scripts/judges:scripts/bench:scripts/bench/commands
SIZE=640x360 exec bash scripts/rigs/with-x.sh bash scripts/rigs/with-pulse.sh bash scripts/rigs/with-vsync.sh \
  python3 -B scripts/bench/busy_day.py "${1:-240}"
