#!/bin/bash
# with-wayland.sh CMD...: run CMD under the Xwayland of a private sway. sway fills the screen of
# `NOWM=1 SIZE=1024x768 with-xorg.sh`, and takes its keys and fingers. That screen is $OUTER_DISPLAY.
d=$(mktemp -d)
trap 'kill $pid 2>/dev/null; wait; rm -rf "$d"' EXIT
printf '%s\n' "xwayland force" "exec 'xhost +si:localuser:$(id -un) && env > $d/new && mv $d/new $d/env'" > "$d/config"
# sway refuses to run as root.
as_user=()
[ "$(id -u)" != 0 ] || { chown nobody "$d"; as_user=(setpriv --reuid nobody --regid nogroup --clear-groups); }
HOME=$d XDG_RUNTIME_DIR=$d WLR_BACKENDS=x11 WLR_RENDERER=pixman \
  "${as_user[@]}" sway --config "$d/config" >"$d/log" 2>&1 & pid=$!
for _ in $(seq 200); do [ -s "$d/env" ] && break; sleep .05; done
[ -s "$d/env" ] || { cat "$d/log" >&2; exit 99; }
mapfile -t told < <(grep -E '^(DISPLAY|SWAYSOCK)=' "$d/env")
env "${told[@]}" OUTER_DISPLAY="$DISPLAY" "$@"
