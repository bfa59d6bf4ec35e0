#!/bin/bash
# Each built-in drum beside recordings of real ones. See docs/sound.md.
set -euo pipefail
data=$(scripts/data.sh)
scripts/packages.sh kits
WORLDTREE=$(scripts/program.sh)
/usr/bin/python3 -B scripts/judges/judge_drums.py "$WORLDTREE" "$data"
