#!/bin/bash
# run.sh [ARGUMENTS]: installs what is missing, builds worldtree and starts it.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
"$root/scripts/packages.sh" show
exec cargo run --release --locked --manifest-path "$root/Cargo.toml" -- "$@"
