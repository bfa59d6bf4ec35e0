#!/bin/bash
# soak.sh [LOSSES [SECONDS_EACH]]: two live shows side by side, each losing its devices over and over.
# One has a window, speakers, a microphone and OSC, and its sound server is killed.
# The other, in the virtual machine, has a USB pad that is unplugged.
set -euo pipefail
program=$(scripts/program.sh)
rigs=$(realpath scripts/rigs) here=$(realpath scripts/bench/soak)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

settings="LOSSES=${1:-100} PERIOD=${2:-18}"
{ echo "$settings"; cat "$here/measure.sh" "$here/sound.sh"; } >host.sh
{ echo "$settings"; cat "$rigs/guest-usb-pad.sh" "$here/measure.sh" "$here/pad.sh"; } >guest.sh

VM_TIMEOUT=86400 bash "$rigs/vm-midi.sh" guest.sh "$program" >pad.log &
guest=$!
failed=0
PATH=$(dirname "$program"):$PATH SIZE=480x270 bash "$rigs/with-x.sh" bash host.sh >sound.log || failed=1
wait $guest || failed=1
grep -h '^soak' sound.log pad.log
exit $failed
