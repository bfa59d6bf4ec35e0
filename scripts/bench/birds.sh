#!/bin/bash
# How many birds real, rough and random playing hold. See docs/birds.md.
set -euo pipefail
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE_DATA PYTHONPATH=scripts/judges
WORLDTREE=$(scripts/program.sh)
exec python3 -B scripts/bench/birds.py "$WORLDTREE"
