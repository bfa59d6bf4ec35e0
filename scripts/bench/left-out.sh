#!/bin/bash
# Chooses the detector's main constants with each real recording left out in turn. See docs/microphone.md.
set -euo pipefail
kits=$(bash scripts/bench/kits/render.sh 1)
rides=$(bash scripts/bench/kits/render.sh rides)
PYTHONPATH=scripts/judges exec python3 -B scripts/bench/left_out.py "$(scripts/data.sh)/onsets" "$kits" "$rides"
