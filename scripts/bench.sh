#!/bin/bash
# bench.sh NAME [ARGUMENTS]: runs one benchmark beside its peer. See docs/performance.md.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ ! -f "scripts/bench/${1:-}.sh" ]; then
  echo "usage: scripts/bench.sh $(basename -s .sh scripts/bench/*.sh | paste -sd '|')" >&2
  exit 2
fi
scripts/packages.sh show tests benches
exec bash "scripts/bench/$1.sh" "${@:2}"
