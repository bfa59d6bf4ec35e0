#!/bin/bash
# commands [offline|live|browser]...: the time and memory of all that a user starts or changes, on a
# usual input and on one ten times as large. See docs/performance.md.
set -euo pipefail
target=${CARGO_TARGET_DIR:-target}
WORLDTREE=$(scripts/program.sh)
WORLDTREE_DATA=$(scripts/data.sh)
export WORLDTREE WORLDTREE_DATA PYTHONPATH=scripts/judges:scripts/rigs:scripts/bench
[ $# -gt 0 ] || set -- offline live browser
python=(/usr/bin/python3 -B)
for part; do
  case $part in
  offline) bash scripts/rigs/with-x.sh bash scripts/rigs/with-pulse.sh "${python[@]}" scripts/bench/commands/offline.py ;;
  live) bash scripts/rigs/with-x.sh bash scripts/rigs/with-pulse.sh bash scripts/rigs/with-odd-gl.sh "${python[@]}" scripts/bench/commands/live.py ;;
  browser) "${python[@]}" scripts/bench/commands/page.py "$(scripts/browser.sh "$target/site")" ;;
  *) echo "usage: scripts/bench.sh commands [offline|live|browser]..." >&2 && exit 2 ;;
  esac
done
