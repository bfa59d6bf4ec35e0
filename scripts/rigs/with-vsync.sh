#!/bin/bash
# with-vsync.sh CMD...: run CMD as on a monitor of 30 Hz. Xvfb paces no frames, so a window would take every core.
# The file $GL_FRAMES grows by a byte with each frame.
GL_FRAMES=$(mktemp)
trap 'rm "$GL_FRAMES"' EXIT
export GL_FRAMES GL_HERTZ=30
bash "$(dirname "$0")/with-odd-gl.sh" "$@"
