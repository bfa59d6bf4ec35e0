#!/bin/bash
# kits.sh [DRAW|rides|fonts]: the onsets benchmark on kits rendered from Debian's samples (a download
# of 250 MB). Each DRAW, a whole number, pairs kits and performances anew. See docs/microphone.md.
set -euo pipefail
set=$(bash scripts/bench/kits/render.sh "${1:-1}")
exec bash scripts/bench/onsets.sh "$set"
