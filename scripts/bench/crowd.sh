#!/bin/bash
# crowd.sh: CPU time of the whole crowd step beside JuPedSim's, on one thread.
set -euo pipefail
venv=${CARGO_TARGET_DIR:-target}/crowd-venv
if ! "$venv/bin/python" -c 'import jupedsim' 2>/dev/null; then
  python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet jupedsim==1.4.2
fi
ours=(cargo bench --locked --features bench --bench parts)
"${ours[@]}" --no-run
exec "$venv/bin/python" scripts/bench/crowd.py "${ours[@]}" --quiet -- crowd
