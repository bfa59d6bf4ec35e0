#!/bin/sh
# The kiosk's whole desktop. Unlike openbox-session it runs no autostart entry, so no screen locker
# and no power manager.

# The show holds these off too, but not between two of its runs.
xset s off -dpms
systemctl --user import-environment DISPLAY XAUTHORITY

trap 'systemctl --user stop worldtree.service worldtree-session.target graphical-session.target' EXIT
trap exit TERM HUP INT
openbox --sm-disable --config-file /usr/share/worldtree/openbox.xml &
systemctl --user start --no-block worldtree-session.target
wait
