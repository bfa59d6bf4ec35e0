#!/bin/bash
# gallery.sh [OPTION...]: what each kind of visitor gets in a quiet, an ordinary and a crowded gallery.
# See docs/visit.md. The options are those of scripts/judges/judge_gallery.py.
set -euo pipefail
data=$(scripts/data.sh)
WORLDTREE=$(scripts/program.sh)
python3 -B scripts/judges/judge_gallery.py "$WORLDTREE" "$data" --seed 11 --minutes 180 "$@"
