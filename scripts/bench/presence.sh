#!/bin/bash
# presence.sh: whether a player's birds stand out, and are before her. See docs/birds.md.
set -euo pipefail
data=$(scripts/data.sh)
WORLDTREE=$(scripts/program.sh)
xvfb-run -a /usr/bin/python3 -B scripts/judges/judge_presence.py "$WORLDTREE" \
  "$data"/grooves/drummer[237]_session[13]*.mid "$data"/people/children/age?-1.mid
