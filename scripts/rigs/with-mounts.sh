#!/bin/bash
# with-mounts.sh CMD...: run CMD where it may mount a small disk of its own, which no other process sees.
exec unshare --map-root-user --mount "$@"
