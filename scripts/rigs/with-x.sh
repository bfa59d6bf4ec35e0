#!/bin/bash
# with-x.sh CMD...: run CMD on a private Xvfb + openbox. SIZE=WxH, NOWM=1 skips openbox, WITHOUT names an extension to leave out.
d=$(mktemp -d); pids=()
trap 'kill "${pids[@]}" 2>/dev/null; wait; rm -rf "$d"' EXIT
Xvfb -displayfd 3 -screen 0 "${SIZE:-1920x1080}x24" ${WITHOUT:+-extension "$WITHOUT"} -nolisten tcp -noreset 3>"$d/n" 2>"$d/x.log" & pids+=($!)
for _ in $(seq 200); do [ -s "$d/n" ] && break; sleep .05; done
[ -s "$d/n" ] || { cat "$d/x.log" >&2; exit 99; }
DISPLAY=":$(cat "$d/n")"
export DISPLAY LIBGL_ALWAYS_SOFTWARE=1 X_PID=${pids[0]}
if [ -z "$NOWM" ]; then
  openbox --sm-disable --startup "touch $d/wm" >/dev/null 2>&1 & pids+=($!)
  for _ in $(seq 200); do [ -e "$d/wm" ] && break; sleep .05; done
fi
"$@"
