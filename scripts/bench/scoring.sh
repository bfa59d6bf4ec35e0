#!/bin/bash
# The judge's share of a core, with one station playing and with twelve. See docs/scoring.md.
set -euo pipefail
exec cargo bench --quiet --features bench --bench parts -- scoring
