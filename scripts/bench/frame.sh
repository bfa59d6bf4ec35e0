#!/bin/bash
# frame [WxH [CONFIG]]: a frame at each quality level, beside one texture through a plain shader.
# With no display it uses a virtual screen, and so the software renderer.
set -euo pipefail
size=${1:-1920x1080}
screen=()
[ -n "${DISPLAY:-}" ] || screen=(xvfb-run -a -s "-screen 0 ${size}x24")
cargo bench --features bench --bench parts --no-run
"${screen[@]}" cargo bench -q --features bench --bench parts -- frame "$size" "${@:2}"
