#!/bin/bash
# Fits the weights by which the band chooses how to count a player. See docs/following.md.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=${CARGO_TARGET_DIR:-target}/metre
python3 -m venv "$work"
"$work/bin/pip" install --quiet scipy==1.17.1
parts=$(scripts/parts.sh)
PYTHONPATH=scripts/judges exec "$work/bin/python" -B scripts/metre/fit.py "$(scripts/data.sh)" \
  src/scoring/following/metre_weights.in "$parts" metre
