#!/bin/bash
# with-odd-gl.sh CMD...: run CMD on the real OpenGL, with the quirks that these variables ask for.
#   GL_NAME=TEXT   the renderer's name, so that the program takes it for a graphics card
#   GL_LARGEST=N   the widest image, which the driver admits to
#   GL_MEMORY=N    the widest image that gets memory, which it does not admit to
#   GL_BLANK=1     nothing is drawn
#   GL_STALLS=1    says for each filling of a buffer whether an unfinished frame may still read it
#   GL_HERTZ=N     the most frames that a window shows in a second
#   GL_FRAMES=FILE a file that grows by a byte with each frame
#   GL_TIMES=FILE  a file that gets each frame's time, in microseconds of the monotonic clock
d=$(mktemp -d)
trap 'rm -r "$d"' EXIT
cc -Wall -Wextra -Werror -shared -fPIC -o "$d/libGL.so" "$(dirname "$0")/odd-gl.c" \
  -Wl,--no-as-needed -l:libGL.so.1 || exit 99
LD_LIBRARY_PATH=$d "$@"
