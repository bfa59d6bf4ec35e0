#!/bin/bash
# From a stroke to its sound and to its ripple, beside a bare click. See docs/sound.md.
# Needs an otherwise idle computer.
set -euo pipefail
rigs=scripts/rigs
# JACK gets real-time priority where that is allowed, as it does in real use.
export JFLAGS=${JFLAGS:--S -R}

# Inside the rigs: starts the show with these options, plays it, and stops it.
if [ "${1:-}" = play ]; then
  rm -f "$WORK/trace.jsonl"
  XDG_CONFIG_HOME=$WORK XDG_DATA_HOME=$WORK "$WORK/jack/worldtree" \
    --config scripts/bench/latency.toml --trace "$WORK/trace.jsonl" "${@:2}" 2>"$WORK/log" &
  show=$!
  trap 'kill $show; wait $show' EXIT
  for _ in $(seq 300); do
    grep -qs '"speakers"' "$WORK/trace.jsonl" && break
    sleep .1
  done
  "$WORK/jack/parts" latency midi $show || { cat "$WORK/log" >&2; exit 1; }
  exit
fi

WORK=$(mktemp -d)
export WORK
trap 'rm -rf "$WORK"' EXIT

# build FOLDER FEATURES: the show and the benchmark, kept apart from the other back end's.
build() {
  mkdir "$WORK/$1"
  cargo build --release --features "$2" --bin worldtree --bench parts \
    --message-format json-render-diagnostics | grep -oP '"executable":"\K[^"]+' |
    while read -r program; do
      name=$(basename "$program")
      cp "$program" "$WORK/$1/${name%%-*}"
    done
}
build jack bench,jack
build alsa bench

echo "JACK, 128 frames (2.67 ms): MIDI callback to first sample"
bash $rigs/with-jack.sh "$WORK/jack/parts" latency midi
bash $rigs/with-jack.sh bash "$0" play --no-window

echo "The same while the picture is drawn"
bash $rigs/with-jack.sh bash $rigs/with-x.sh bash "$0" play --fullscreen
python3 - "$WORK/trace.jsonl" <<'PY'
import json, statistics, sys
ripples = [line for line in map(json.loads, open(sys.argv[1])) if line["event"] == "ripple"]
in_time = sum(ripple["frames"] <= 1 for ripple in ripples)
median = statistics.median(ripple["latency_ms"] for ripple in ripples)
print(f"  ripple      median {median:5.1f} ms   by the next frame: {in_time} of {len(ripples)}")
PY

echo "ALSA's default device through PulseAudio: stroke to the server's monitor"
PULSE_SOURCE=spk.monitor bash $rigs/with-pulse.sh "$WORK/alsa/parts" latency alsa
