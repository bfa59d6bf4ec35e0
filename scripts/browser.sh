#!/bin/bash
# browser.sh [FOLDER]: builds the browser edition into a static folder. With none, it also serves it
# on loopback, at $PORT or else a free port.
set -euo pipefail
folder=${1:+$(realpath -m "$1")}
cd "$(dirname "$0")/.."
scripts/packages.sh browser
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/browser
site=${folder:-$CARGO_TARGET_DIR/site}

target=wasm32-unknown-unknown
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Ctarget-feature=+simd128 \
  scripts/cargo-for.sh $target rustc --release --locked --lib --crate-type cdylib
miniquad=$(cargo metadata --locked --format-version 1 --filter-platform $target | python3 -c '
import json, os, sys
print(*(os.path.dirname(it["manifest_path"]) for it in json.load(sys.stdin)["packages"] if it["name"] == "miniquad"))')

mkdir -p "$site"
install -m644 -t "$site" src/browser/page/*.{html,css,js} "$CARGO_TARGET_DIR/$target/release/worldtree.wasm"
cat LICENSE-MIT assets/OFL.txt packaging/notices.txt >"$site/notices.txt"
# miniquad's script is written for a page. As a function, it serves a worker.
{
  echo 'export function miniquad(document) {'
  cat "$miniquad/js/gl.js"
  echo 'return { env: importObject.env, connect(context, exports) { [gl, wasm_exports, wasm_memory] = [context, exports, exports.memory]; } }; }'
} >"$site/gl.js"

if [ -n "$folder" ]; then
  echo "$site"
else
  exec python3 -u -m http.server --bind 127.0.0.1 --directory "$site" "${PORT:-0}"
fi
