#!/bin/bash
# with-jack.sh CMD...: private dummy JACK server. PERIOD=frames, JFLAGS=server flags (default -S, synchronous).
# JACK_NAME should be reused between runs: jackd's shared registry has few slots.
export JACK_DEFAULT_SERVER=${JACK_NAME:-rig} JACK_NO_AUDIO_RESERVATION=1 JACK_NO_START_SERVER=1
read -r -a flags <<<"${JFLAGS--S}"
log=$(mktemp)
jack_wait -s "$JACK_DEFAULT_SERVER" -c 2>/dev/null | grep -qx running && { echo "server name in use" >&2; exit 99; }
jackd -n "$JACK_DEFAULT_SERVER" -r "${flags[@]}" -d dummy -r 48000 -p "${PERIOD:-128}" >"$log" 2>&1 &
export JACK_PID=$!
trap 'kill $JACK_PID 2>/dev/null; wait; rm -f "$log"' EXIT
jack_wait -s "$JACK_DEFAULT_SERVER" -w -t 10 >/dev/null 2>&1 || { cat "$log" >&2; exit 99; }
"$@"
