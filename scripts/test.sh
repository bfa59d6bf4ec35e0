#!/bin/bash
# test.sh [FILTER]: installs what is missing and runs the tests.
# Those that read outside data are left out, by name, if it is not there. See docs/data.md.
set -euo pipefail
cd "$(dirname "$0")/.."

# One at a time, because the tests with real devices need the processor to themselves.
export RUST_TEST_THREADS=${RUST_TEST_THREADS:-1}

scripts/packages.sh show tests
# The MIDI rig downloads its kernel and QEMU once.
scripts/rigs/vm-midi.sh /dev/null >/dev/null

if WORLDTREE_DATA=$(scripts/data.sh); then
  export WORLDTREE_DATA
  exec cargo test --locked --no-fail-fast -- --include-ignored "$@"
fi
status=0
cargo test --locked --no-fail-fast -- "$@" || status=$?
echo "These tests read outside data, and were left out:"
cargo test --locked --quiet -- --ignored --list "$@" 2>/dev/null | sed -n 's/^\(.*\): test$/  \1/p'
exit $status
