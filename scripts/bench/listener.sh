#!/bin/bash
# listener.sh [SEED...]: how the show sounds to a model listener. See docs/sound.md.
# It needs micromamba, and downloads PyTorch and the model (about 2 GB) once.
set -euo pipefail
data=$(scripts/data.sh)
ear=${CARGO_TARGET_DIR:-target}/listener
if [ ! -x "$ear/bin/audio-aes" ]; then
  micromamba create -y -q -p "$(realpath -m "$ear")" -c conda-forge python=3.11 pytorch-cpu torchaudio pysoundfile pip
  "$ear/bin/pip" install -q huggingface_hub safetensors tqdm rich submitit requests
  "$ear/bin/pip" install -q --no-deps audiobox_aesthetics
fi
WORLDTREE=$(scripts/program.sh)
"$ear/bin/python" -B scripts/judges/judge_sound.py "$WORLDTREE" "$data" "$@"
