#!/bin/bash
# test.sh [--quick] [FILTER...]: installs what is missing and runs the tests.
# Those that read outside data are left out, by name, if it is not there. See docs/data.md.
# --quick runs only those that need no rig, no outside data and no live show.
set -euo pipefail
cd "$(dirname "$0")/.."

quick=
if [ "${1:-}" = --quick ]; then quick=yes; shift; fi
arguments=("$@")

# The folders of tests/program, and how many tests of each run at once.
declare -A threads=([offline]=2 [film]=2 [live]=4 [screen]=2 [browser]=1 [vm]=1)

# folders NAME...: runs their tests, one folder after another.
folders() {
  local status=0 folder names
  for folder; do
    mapfile -t names < <(sed -n "s/^\($folder::.*\): test$/\1/p" <<<"$listed")
    [ ${#names[@]} -gt 0 ] || continue
    # sed passes on whole lines, so that those of two folders do not mix.
    RUST_TEST_THREADS=${RUST_TEST_THREADS:-${threads[$folder]}} "$program" --exact "${names[@]}" "${arguments[@]}" |
      sed -u '' >&2 || status=$?
  done
  return $status
}

when_idle() { chrt --idle --pid 0 $BASHPID && "$@"; }

# Tests in real time mostly wait, and those that only compute get what they leave. The real-time folders
# take turns, since the virtual machine and the sound servers lose their streams beside one another.
# The pipes carry nothing. Unlike background jobs, their parts all end on Ctrl+C.
all_folders() { { folders vm live screen browser | when_idle folders offline | when_idle folders film; } 2>&1; }

scripts/packages.sh show tests
if [ -z "$quick" ]; then
  # These rigs download their parts once, which two tests must not do at the same time.
  scripts/rigs/vm-midi.sh
  scripts/rigs/with-pipewire.sh true
  if WORLDTREE_DATA=$(scripts/data.sh); then
    export WORLDTREE_DATA
    arguments+=(--include-ignored)
    has_data=yes
  fi
fi

program=$(cargo test --locked --no-run --message-format json-render-diagnostics |
  grep -oP '"executable":"\K[^"]*/deps/program-[^"]*')
listed=$("$program" --list "${arguments[@]}")
if grep ': test$' <<<"$listed" | grep -vE "^($(IFS='|' && echo "${!threads[*]}"))::"; then
  echo "These tests are in no folder that scripts/test.sh runs." >&2
  exit 1
fi

if [ -z "$quick" ] && grep -q '^browser::' <<<"$listed"; then
  WORLDTREE_SITE=$(scripts/browser.sh "${CARGO_TARGET_DIR:-target}/site")
  export WORLDTREE_SITE
fi

status=0
cargo test --locked --no-fail-fast --lib --bins -- "${arguments[@]}" || status=$?
if [ -n "$quick" ]; then
  folders offline 2>&1 || status=$?
else
  cargo test --locked --doc -- "${arguments[@]}" || status=$?
  all_folders || status=$?
  if [ -z "${has_data:-}" ]; then
    echo "These tests read outside data, and were left out:"
    cargo test --locked --quiet -- --ignored --list "$@" 2>/dev/null | sed -n 's/^\(.*\): test$/  \1/p'
  fi
fi
[ $status = 0 ] || echo "Some tests failed. Look for FAILED above." >&2
exit $status
