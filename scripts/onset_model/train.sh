#!/bin/bash
# Trains the microphone's network anew, on synthesised sound and on recordings that Debian ships.
# It downloads 900 MB, needs 16 GB of memory, and takes about 45 minutes. See docs/microphone.md.
set -euo pipefail
cd "$(dirname "$0")/../.."

packages=(hydrogen-data hydrogen-drumkits sonic-pi-samples lmms-common scratch klettres-data tuxpaint-stamps-default
  fillets-ng-data-cs fillets-ng-data-nl frozen-bubble-data xmoto-data extremetuxracer-data fretsonfire-songs-sectoid
  fretsonfire-songs-muldjord supertux-data hedgewars-data)
work=${CARGO_TARGET_DIR:-target}/onset-model
if [ ! -d "$work/sounds" ]; then
  mkdir -p "$work"
  (cd "$work" && apt-get download "${packages[@]}" && for deb in *.deb; do dpkg-deb -x "$deb" unpacking; done)
  mv "$work/unpacking" "$work/sounds"
fi
python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet jax==0.10.2 optax==0.2.9 scipy==1.17.1 soundfile==0.14.0

parts=$(scripts/parts.sh)
exec "$work/venv/bin/python" -B scripts/onset_model/train.py "$work/sounds/usr/share" src/onset/network.bin "$parts" onsets
