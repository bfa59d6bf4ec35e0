#!/bin/bash
# Strokes and frames while the staff page is flooded, beside the same flood at a bare socket. See docs/front-desk.md.
set -euo pipefail
WORLDTREE=$(scripts/program.sh)
SIZE=1280x720 exec bash scripts/rigs/with-x.sh python3 -B scripts/bench/web.py "$WORLDTREE"
