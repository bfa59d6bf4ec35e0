#!/bin/bash
# The world's step in a finale, beside the busiest step without one. See docs/visit.md.
set -euo pipefail
exec cargo bench -q --features bench --bench parts -- finale
