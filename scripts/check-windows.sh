#!/bin/bash
# Builds the zip for Windows, and tries what is in it under Wine, with two monitors and a sound server.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${WINEPREFIX:-}" ] || [ -z "${ZIP:-}" ]; then
  scripts/packages.sh tests
  zip=${ZIP:-$(scripts/package.sh windows)}
  ZIP=$zip SIZE=1024x576 exec scripts/rigs/with-xorg.sh bash -c '
    xrandr --addmode DUMMY1 800x600 && xrandr --output DUMMY0 --primary --output DUMMY1 --mode 800x600 --right-of DUMMY0
    xrandr | grep -q "^DUMMY1 connected" || exit
    scripts/rigs/with-pulse.sh scripts/rigs/with-wine.sh scripts/check-windows.sh'
fi

trap 'echo "FAILED: $BASH_COMMAND" >&2' ERR
await() { for _ in $(seq 300); do "$@" && return; sleep .1; done; echo "gave up on: $*" >&2; return 1; }
window() { xdotool search --onlyvisible --name '^World Tree$'; }
lies_at() { window >/dev/null && xwininfo -id "$(window)" 2>/dev/null | tr -d ' \n' | grep -q "leftX:$1A.*Width:$2Height:$3"; }
has_ended() { ! pgrep -f 'worldtree[.]exe' >/dev/null; }
user=$WINEPREFIX/drive_c/users/$(id -un)/AppData
data=$user/Local/worldtree/data settings=$user/Roaming/worldtree/config/config.toml
python3 -m zipfile -e "$ZIP" "$WINEPREFIX/drive_c/Blåbær hall"
cd "$WINEPREFIX/drive_c/Blåbær hall/World Tree"

echo "doctor finds no fault"
wine worldtree.exe doctor

echo "A double click opens the show, keys and clicks sound and are counted, and Esc ends it"
WINEDEBUG=-all wine start worldtree.exe
await lies_at 0 1024 576
await grep -qs "a stroke sounds" "$data"/logs/*
timeout 5 parec -d spk.monitor --format=s16le >heard &
sleep 2
xdotool key --delay 300 f f f mousemove 390 508 click 1
wait $! || true
sox -t s16 -r 44100 -c 2 heard -n stat 2>&1 | awk '/Maximum amplitude/ { exit $3 < 0.1 }'
xdotool key Escape
await has_ended
grep -q ',2,1,[0-9.]*,4,' "$data"/statistics/*.csv
[ ! -e "$data/running" ]

echo "A mistake in the settings is shown in a box"
install -D /dev/stdin "$settings" <<<'[sund]'
wine start worldtree.exe
await xdotool search --onlyvisible --name '^World Tree$' >/dev/null
sleep 1
xdotool key Return
await has_ended

echo "A kiosk takes the chosen monitor, stays awake, is well, and saves its volume"
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
printf '%s\r\n' 'picture.monitor = "DISPLAY2"' "web = { enabled = true, listen = '127.0.0.1:$port' }" >"$settings"
WINEDEBUG=-all,warn+ntdll wine worldtree.exe --kiosk --record take.mid --trace take.jsonl --quit-after 30 2>told &
await lies_at 1024 800 600
await curl -fsS -o /dev/null "http://127.0.0.1:$port/health" 2>/dev/null
curl -fsS -o /dev/null -X POST "http://127.0.0.1:$port/volume?to=0.25"
await grep -q 'volume = 0.25' "$settings"
# Wine only notes the request to stay awake.
grep -aq 'NtSetThreadExecutionState (0x80000003' told
xdotool key j

echo "A second run is refused its files, but may read them"
if wine worldtree.exe simulate --seconds 1 --trace take.jsonl 2>refusal; then false; fi
grep -q "another run" refusal
await eval 'wine worldtree.exe simulate --play take.mid --seconds 40 --trace replay.jsonl && grep -q "\"file\"" replay.jsonl'
curl -fsS -o /dev/null "http://127.0.0.1:$port/health"
wait $!
if grep -a "ended unexpectedly\|error:" "$data"/logs/* | grep -v sund; then false; fi

echo "Results replace earlier ones, and the demo reaches its finale"
for _ in 1 2; do
  wine worldtree.exe simulate --demo --seconds 110 --trace demo.jsonl --sound demo.wav
  wine worldtree.exe report --out report.html
  wine worldtree.exe export --out tour.zip
  wine worldtree.exe film --demo --from 30 --seconds 31 --fps 2 --size 320x180 --out frames
done
wine worldtree.exe import tour.zip
grep -q '"finale","step":"ends"' demo.jsonl
[ -s frames/frame-000001.png ]
echo "All is well under $(wine --version)"
