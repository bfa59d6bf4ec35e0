#!/bin/bash
# with-xorg.sh CMD...: run CMD on a private Xorg + openbox, with dummy monitors and a touch screen.
# Each line written to $TOUCH is "down|up FINGER X Y", in shares of the screen. SIZE=WxH, NOWM=1 skips openbox.
d=$(mktemp -d); pids=()
trap 'kill "${pids[@]}" 2>/dev/null; wait; rm -rf "$d"' EXIT
cat > "$d/xorg.conf" <<END
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 65536
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
EndSection
Section "InputDevice"
  Identifier "glass"
  Driver "inputtest"
  Option "DeviceType" "Touch"
  Option "TouchCount" "10"
  Option "SocketPath" "$d/glass"
EndSection
Section "ServerLayout"
  Identifier "layout"
  Screen "screen"
  InputDevice "glass"
EndSection
END
mkdir "$d/none"
(cd "$d" && exec /usr/lib/xorg/Xorg -config xorg.conf -configdir none -logfile x.log -displayfd 3 \
  -nolisten tcp -noreset -novtswitch -sharevts 3>n >/dev/null 2>&1) & pids+=($!)
mkfifo "$d/touch"
python3 "$(dirname "$0")/fingers.py" "$d/glass" "$d/touch" & pids+=($!)
for _ in $(seq 400); do [ -s "$d/n" ] && break; sleep .05; done
[ -s "$d/n" ] || { cat "$d/x.log" >&2; exit 99; }
DISPLAY=":$(cat "$d/n")"
export DISPLAY LIBGL_ALWAYS_SOFTWARE=1 TOUCH=$d/touch
xrandr --output DUMMY0 --mode "${SIZE:-1920x1080}"
if [ -z "$NOWM" ]; then
  openbox --sm-disable --startup "touch $d/wm" >/dev/null 2>&1 & pids+=($!)
  for _ in $(seq 200); do [ -e "$d/wm" ] && break; sleep .05; done
fi
"$@"
