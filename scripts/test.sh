#!/bin/bash
# test.sh [FILTER]: installs what is missing and runs the tests.
# Those that read outside data are left out, by name, if it is not there. See docs/data.md.
set -euo pipefail
cd "$(dirname "$0")/.."

# Tests with real devices need the processor to themselves. These programs have none that mind company.
together=(--lib)
alone=(--bins)
for file in tests/*.rs; do
  name=$(basename "$file" .rs)
  case $name in
    birds | mix | picture | scoring | set_up | visit | words) together+=(--test "$name") ;;
    *) alone+=(--test "$name") ;;
  esac
done

run_tests() {
  local status=0
  cargo test --locked --no-run
  RUST_TEST_THREADS=${RUST_TEST_THREADS:-2} cargo test --locked --no-fail-fast "${together[@]}" -- "$@" || status=$?
  RUST_TEST_THREADS=${RUST_TEST_THREADS:-1} cargo test --locked --no-fail-fast "${alone[@]}" -- "$@" || status=$?
  cargo test --locked --doc -- "$@" || status=$?
  return $status
}

scripts/packages.sh show tests
# The MIDI rig downloads its kernel and QEMU once.
scripts/rigs/vm-midi.sh /dev/null >/dev/null

if WORLDTREE_DATA=$(scripts/data.sh); then
  export WORLDTREE_DATA
  run_tests --include-ignored "$@"
  exit
fi
status=0
run_tests "$@" || status=$?
echo "These tests read outside data, and were left out:"
cargo test --locked --quiet -- --ignored --list "$@" 2>/dev/null | sed -n 's/^\(.*\): test$/  \1/p'
exit $status
