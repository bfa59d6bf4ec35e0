#!/bin/bash
# How many birds real, rough and random playing hold. Needs ../shared. See docs/birds.md.
set -euo pipefail
cargo build --quiet --release
exec python3 -B scripts/bench/birds.py target/release/worldtree
