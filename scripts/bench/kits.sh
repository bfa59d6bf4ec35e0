#!/bin/bash
# The onsets benchmark on kits, voices and music from Debian that the network was not trained on.
# See docs/microphone.md.
set -euo pipefail
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE_DATA
scripts/packages.sh kits
work=${CARGO_TARGET_DIR:-target}/kits
if ! "$work/venv/bin/python" -c 'import scipy, soundfile' 2>/dev/null; then
  python3 -m venv "$work/venv"
  "$work/venv/bin/pip" install --quiet scipy==1.17.1 soundfile==0.14.0
fi
PYTHONPATH=scripts/judges "$work/venv/bin/python" -B scripts/bench/kits/render.py "$work/set"
exec bash scripts/bench/onsets.sh "$work/set"
