#!/bin/bash
# The browser edition's size, first picture, step and stroke. See docs/browser.md.
set -euo pipefail
WORLDTREE=$(scripts/program.sh)
target=${CARGO_TARGET_DIR:-target}
site=$(scripts/browser.sh "$target/site")
PYTHONPATH=scripts/rigs exec /usr/bin/python3 -B scripts/bench/browser.py "$site" "$WORLDTREE"
