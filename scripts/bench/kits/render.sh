#!/bin/bash
# render.sh DRAW: renders a set of sampled kits, and prints its folder.
set -euo pipefail
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE_DATA PYTHONPATH=scripts/judges
scripts/packages.sh kits
work=${CARGO_TARGET_DIR:-target}/kits
if ! "$work/venv/bin/python" -c 'import scipy, soundfile' 2>/dev/null; then
  python3 -m venv "$work/venv"
  "$work/venv/bin/pip" install --quiet scipy==1.17.1 soundfile==0.14.0
fi
"$work/venv/bin/python" -B scripts/bench/kits/render.py "$work/$1" "$1"
echo "$work/$1"
