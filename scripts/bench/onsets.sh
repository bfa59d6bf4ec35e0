#!/bin/bash
# onsets.sh [SET]: accuracy, delay and CPU of the stroke detector, beside aubio's.
# SET is a folder of labelled recordings, laid out like the default.
set -euo pipefail
set=${1:-$(scripts/data.sh)/onsets}
WORLDTREE=$(scripts/program.sh)

judge() {
  echo "== $1"
  python3 scripts/judges/judge_onsets.py "$set" "${@:2}"
}

judge worldtree "'$WORLDTREE' onsets {wav}"
judge "worldtree, 20 dB less gain" "'$WORLDTREE' onsets {wav}" --only clean --gain -20
judge "aubio complex, hop 128" "aubioonset -i {wav} -O complex -B 512 -H 128"
judge "aubio as it comes: hfc, hop 256" "aubioonset -i {wav}"
