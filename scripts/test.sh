#!/bin/bash
# test.sh [FILTER]: installs what is missing and runs the tests.
# Those that need the data and rigs in ../shared are left out, by name, if it is not there.
set -euo pipefail
cd "$(dirname "$0")/.."

# One at a time, because the tests with real devices need the processor to themselves.
export RUST_TEST_THREADS=${RUST_TEST_THREADS:-1}

scripts/packages.sh show tests
if [ ! -d ../shared ]; then
  cargo test --locked --no-fail-fast -- "$@"
  echo "There is no ../shared, so these tests were left out:"
  cargo test --locked --quiet -- --ignored --list "$@" 2>/dev/null | sed -n 's/^\(.*\): test$/  \1/p'
  exit
fi

# The MIDI rig downloads its kernel and QEMU once, which needs fresh package lists.
if [ ! -e "${VM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/worldtree-vm}/q/ready" ]; then
  [ "$(id -u)" != 0 ] || apt-get update -qq
  bash ../shared/rigs/vm-midi.sh /dev/null
fi
cargo test --locked --no-fail-fast -- --include-ignored "$@"
