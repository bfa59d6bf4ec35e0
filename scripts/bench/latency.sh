#!/bin/bash
# From a stroke to its sound and to its ripple, beside a bare click. See docs/speakers.md.
# latency.sh [jack|pipewire|pulse]... Needs an otherwise idle computer.
set -euo pipefail
rigs=scripts/rigs
# JACK gets real-time priority where that is allowed, as it does in real use.
export JFLAGS=${JFLAGS:--S -R}

# start FOLDER OPTION...: the show, until this shell ends.
start() {
  rm -f "$WORK/trace.jsonl"
  XDG_CONFIG_HOME=$WORK XDG_DATA_HOME=$WORK ${AS:-} "$WORK/$1/worldtree" \
    --config scripts/bench/latency.toml --trace "$WORK/trace.jsonl" "${@:2}" 2>"$WORK/log" &
  show=$!
  trap 'kill $show; wait $show' EXIT
  for _ in $(seq 300); do
    grep -qs '"speakers"' "$WORK/trace.jsonl" && break
    sleep .1
  done
}
failed() { cat "$WORK/log" >&2; exit 1; }
ticks() { awk '{ print $14 + $15 }' "/proc/$show/stat"; }

# These two run inside the rigs.
case ${1:-} in
  on-jack)
    start jack "${@:2}"
    "$WORK/jack/parts" latency midi $show || failed
    exit ;;
  on-server)
    start native --mic "${@:2}"
    if [ "$2" = --no-window ]; then
      sleep 2; before=$(ticks); sleep 10
      echo "  with nobody playing, $((($(ticks) - before) * 10 / $(getconf CLK_TCK)))% of a core"
    fi
    PULSE_SOURCE=spk.monitor "$WORK/native/parts" latency pad || failed
    echo "  its log     $(grep -oP '\d+ frames: a stroke sounds after .*' "$WORK/log" | tail -1)"
    PULSE_SINK=mic "$WORK/native/parts" latency mic || failed
    exit ;;
esac

WORK=$(mktemp -d)
export WORK
trap 'rm -rf "$WORK"' EXIT

# build FOLDER FEATURES: the show and the benchmark, kept apart from the other back end's.
build() {
  [ ! -d "$WORK/$1" ] || return 0
  mkdir "$WORK/$1"
  cargo build --release --features "$2" --bin worldtree --bench parts \
    --message-format json-render-diagnostics | grep -oP '"executable":"\K[^"]+' |
    while read -r program; do
      name=$(basename "$program")
      cp "$program" "$WORK/$1/${name%%-*}"
    done
}

on_jack() {
  build jack bench,jack
  echo "JACK, 128 frames (2.67 ms): MIDI callback to first sample"
  bash $rigs/with-jack.sh "$WORK/jack/parts" latency midi
  bash $rigs/with-jack.sh bash "$0" on-jack --no-window
  echo "The same while the picture is drawn"
  bash $rigs/with-jack.sh bash $rigs/with-x.sh bash "$0" on-jack --fullscreen
  python3 - "$WORK/trace.jsonl" <<'PY'
import json, statistics, sys
ripples = [line for line in map(json.loads, open(sys.argv[1])) if line["event"] == "ripple"]
in_time = sum(ripple["frames"] <= 1 for ripple in ripples)
median = statistics.median(ripple["latency_ms"] for ripple in ripples)
print(f"  ripple      median {median:5.1f} ms   by the next frame: {in_time} of {len(ripples)}")
PY
}

on_server() {
  build native bench
  local rig=$rigs/with-$1.sh
  echo "$1: an OSC hit to the server's monitor, and a sound at its microphone to the OSC stroke"
  bash "$rig" env PULSE_SOURCE=spk.monitor "$WORK/native/parts" latency click
  bash "$rig" bash "$0" on-server --no-window
  echo "The same while the picture is drawn"
  bash "$rig" bash $rigs/with-x.sh bash "$0" on-server --fullscreen
  [ "$(id -u)" = 0 ] && AS="setpriv --bounding-set -sys_nice"
  echo "And with no real-time priority"
  AS="prlimit --rtprio=0 ${AS:-}" bash "$rig" bash $rigs/with-x.sh bash "$0" on-server --fullscreen
  unset AS
}

[ $# -gt 0 ] || set -- jack pipewire pulse
for path in "$@"; do
  if [ "$path" = jack ]; then on_jack; else on_server "$path"; fi
done
