#!/bin/bash
# with-wayland.sh CMD...: run CMD on a private, headless sway with Xwayland. `swaymsg` reaches it. SIZE=WxH.
"$(dirname "$0")/../packages.sh" wayland
d=$(mktemp -d)
trap 'kill $pid 2>/dev/null; wait; rm -rf "$d"' EXIT
printf '%s\n' "xwayland force" "output * mode ${SIZE:-1920x1080}" "exec 'env > $d/new && mv $d/new $d/env'" > "$d/config"
# sway refuses to run as root.
as_user=()
[ "$(id -u)" != 0 ] || { chown nobody "$d"; as_user=(setpriv --reuid nobody --regid nogroup --clear-groups); }
HOME=$d XDG_RUNTIME_DIR=$d WLR_BACKENDS=headless WLR_RENDERER=pixman WLR_LIBINPUT_NO_DEVICES=1 \
  "${as_user[@]}" sway --config "$d/config" >"$d/log" 2>&1 & pid=$!
for _ in $(seq 200); do [ -s "$d/env" ] && break; sleep .05; done
[ -s "$d/env" ] || { cat "$d/log" >&2; exit 99; }
mapfile -t told < <(grep -E '^(DISPLAY|WAYLAND_DISPLAY|SWAYSOCK|XDG_RUNTIME_DIR)=' "$d/env")
env "${told[@]}" LIBGL_ALWAYS_SOFTWARE=1 "$@"
