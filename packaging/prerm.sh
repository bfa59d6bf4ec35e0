#!/bin/sh
# Or the computer would go on logging in to a session that is gone.
set -e
if [ "$1" = remove ]; then
  worldtree-kiosk off >/dev/null
fi
