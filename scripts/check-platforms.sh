#!/bin/bash
# check-platforms.sh CARGO_ARGUMENTS: lints the code for Windows, macOS and the browser.
set -euo pipefail
for target in x86_64-pc-windows-msvc aarch64-apple-darwin wasm32-unknown-unknown; do
  case $target in wasm32*) parts=--lib ;; *) parts=--bins ;; esac
  "$(dirname "$0")/cargo-for.sh" "$target" clippy "$parts" "$@" -- -D warnings
done
