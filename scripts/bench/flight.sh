#!/bin/bash
# The reach, order and sway of flocks. See docs/birds.md.
set -euo pipefail
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE_DATA PYTHONPATH=scripts/judges
WORLDTREE=$(scripts/program.sh)
# Debian's own Python is the one that has its numpy.
/usr/bin/python3 -B scripts/judges/judge_flight.py "$WORLDTREE" \
  "$WORLDTREE_DATA"/grooves/*funk_80*.mid "$WORLDTREE_DATA/people/children/age7-0.mid"
exec /usr/bin/python3 -B scripts/bench/flight.py "$WORLDTREE"
