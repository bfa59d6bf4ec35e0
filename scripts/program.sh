#!/bin/bash
# Prints the path of the program to measure: $WORLDTREE, or else a fresh release build.
set -euo pipefail
[ -n "${WORLDTREE:-}" ] || cargo build --release --locked >&2
realpath "${WORLDTREE:-${CARGO_TARGET_DIR:-target}/release/worldtree}"
