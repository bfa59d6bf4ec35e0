#!/bin/bash
# Builds benches/parts.rs, which opens the inner parts to scripts, and prints its path.
set -euo pipefail
cargo bench --locked --features bench --bench parts --no-run --message-format json-render-diagnostics |
  grep -oP '"executable":"\K[^"]*/deps/parts-[^"]*'
