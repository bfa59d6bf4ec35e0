#!/bin/bash
# check-platforms.sh CARGO_ARGUMENTS: type-checks for Windows and macOS, with conda-forge's Rust.
# For WebAssembly it checks the engine, the music and the stage.
set -euo pipefail
rust=${XDG_CACHE_HOME:-$HOME/.cache}/worldtree-cross
version=1.96.0
targets=(x86_64-pc-windows-msvc aarch64-apple-darwin wasm32-unknown-unknown)
if [ ! -d "$rust/lib/rustlib/${targets[-1]}" ]; then
  command -v micromamba >/dev/null || { echo "Install micromamba, which fetches that Rust" >&2; exit 1; }
  packages=("rust=$version")
  for target in x86_64-unknown-linux-gnu "${targets[@]}"; do packages+=("rust-std-$target=$version"); done
  micromamba create -y -q -p "$rust" -c conda-forge --no-deps "${packages[@]}"
fi
for target in "${targets[@]}"; do
  case $target in wasm32*) parts=--lib ;; *) parts=--bins ;; esac
  PATH=$rust/bin:$PATH cargo check --target "$target" "$parts" "$@"
done
