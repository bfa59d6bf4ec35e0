#!/bin/bash
# The mixer's share of a core, with twelve stations hammering in a finale. See docs/sound.md.
set -euo pipefail
exec cargo bench -q --features bench --bench parts -- mixer
