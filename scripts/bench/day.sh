#!/bin/bash
# day.sh [HOURS]: memory over a simulated day of real performances and silence.
set -euo pipefail
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE_DATA PYTHONPATH=scripts/judges
WORLDTREE=$(scripts/program.sh)
exec python3 -B scripts/bench/day.py "$WORLDTREE" "${1:-24}"
