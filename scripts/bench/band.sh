#!/bin/bash
# band.sh [all|tuning|held-out]: how well the band keeps time with real people, beside a causal
# local pulse tracker on the same strokes, and aubio's on their sound. See docs/following.md.
set -euo pipefail
data=$(scripts/data.sh)
WORLDTREE=$(scripts/program.sh)

judge() {
  echo "== $1"
  /usr/bin/python3 -B scripts/judges/judge_band.py "$WORLDTREE" "$data" --part "$part" "${@:2}"
}

part=${1:-held-out}
judge worldtree
judge "predominant local pulse" --peer plp
judge aubio --peer "aubiotrack -i {wav}"
