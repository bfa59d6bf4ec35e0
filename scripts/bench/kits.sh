#!/bin/bash
# kits.sh [DRAW]: the onsets benchmark on other kits, rendered from Debian's Hydrogen samples
# (a download of 140 MB). Each DRAW, a whole number, pairs kits and performances anew.
set -euo pipefail
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE_DATA PYTHONPATH=scripts/judges
scripts/packages.sh kits
work=${CARGO_TARGET_DIR:-target}/kits
if ! "$work/venv/bin/python" -c 'import scipy, soundfile' 2>/dev/null; then
  python3 -m venv "$work/venv"
  "$work/venv/bin/pip" install --quiet scipy==1.17.1 soundfile==0.14.0
fi
"$work/venv/bin/python" -B scripts/bench/kits.py "$work/set" "${1:-1}"
exec bash scripts/bench/onsets.sh "$work/set"
