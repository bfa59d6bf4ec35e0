#!/bin/bash
# cargo-for.sh TARGET COMMAND ARGUMENTS: runs a cargo command for another kind of computer.
# If your Rust lacks the target, micromamba fetches conda-forge's Rust, or else rustup adds the target.
set -euo pipefail
target=$1 command=$2
shift 2
if [ -d "$(rustc --print target-libdir --target "$target")" ]; then
  :
elif ! command -v micromamba >/dev/null; then
  rustup target add "$target" >&2
else
  rust=${XDG_CACHE_HOME:-$HOME/.cache}/worldtree-cross
  version=1.96.0
  if [ ! -d "$rust/lib/rustlib/src" ]; then
    packages=("rust=$version" "rust-src=$version")
    for ready in x86_64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin wasm32-unknown-unknown; do
      packages+=("rust-std-$ready=$version")
    done
    micromamba create -y -q -p "$rust" -c conda-forge --no-deps "${packages[@]}" >&2
  fi
  export PATH=$rust/bin:$PATH
  if [ ! -d "$rust/lib/rustlib/$target" ]; then
    export RUSTC_BOOTSTRAP=1
    set -- -Zbuild-std "$@"
  fi
fi
exec cargo "$command" --target "$target" "$@"
