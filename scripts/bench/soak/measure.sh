# shellcheck shell=sh
# What both halves of the soak measure. Each sets SHOW to its process and counts in SENT.

count() { grep -c -- "$1" trace.jsonl; }
traced() { [ "$(count "$1")" -ge "$2" ]; }
await() { for _ in $(seq 120); do "$@" && return; sleep .5; done; echo "soak gave up on: $*"; }

start_show() {
  : >trace.jsonl
  HOME=$PWD XDG_DATA_HOME=$PWD worldtree --trace trace.jsonl --record soak.mid "$@" 2>messages &
  SHOW=$! SENT=0
  await traced status 1
}

# The fewest of three looks, since one can catch a file that is only being read.
open_files() {
  for _ in 1 2 3; do
    set -- /proc/"$SHOW"/fd/*
    echo $#
    sleep .3
  done | sort -n | head -1
}

# After each recovery: heap in KiB, threads, open files. The heap is counted page by page,
# because the kernel's running total in `status` moves in steps of up to 256 KiB.
measure() {
  awk -v files="$(open_files)" '/^Anonymous:/ { heap = $2 } /^Threads:/ { print heap, $2, files }' \
    /proc/"$SHOW"/smaps_rollup /proc/"$SHOW"/status >>samples
}

# verdict NAME SOURCE: compares the last quarter with the second, after the warm-up.
# A leak raises both the least and the most heap; a huge page that comes and goes moves only one.
verdict() {
  sleep 2
  kill "$SHOW"
  wait "$SHOW" || return 1
  echo "soak $1, heap at every fifth loss:$(awk 'NR % 5 == 0 { printf " %d", $1 }' samples)"
  awk -v name="$1" -v sent="$SENT" -v heard="$(count "\"source\":\"$2\"")" -v losses="$LOSSES" \
    -v lost="$(count '"connected":false')" -v seconds="$(($(date +%s) - BEGUN))" '
    { quarter = int(4 * (NR - 1) / losses); for (i = 1; i <= 3; i++) if ($i > most[quarter, i]) most[quarter, i] = $i }
    !(quarter in least) || $1 < least[quarter] { least[quarter] = $1 }
    END {
      printf "soak %s: %d s, %d device losses, %d of %d strokes, heap %d to %d KiB, threads %d to %d, files %d to %d\n",
        name, seconds, lost, heard, sent, most[1, 1], most[3, 1], most[1, 2], most[3, 2], most[1, 3], most[3, 3]
      grew = most[3, 1] > 1.02 * most[1, 1] && least[3] > 1.02 * least[1]
      exit heard != sent || lost < losses || grew || most[3, 2] > most[1, 2] || most[3, 3] > most[1, 3]
    }' samples
}

BEGUN=$(date +%s)
is_time_to_lose() { [ $(($(date +%s) - BEGUN)) -ge $(($1 * PERIOD)) ]; }
