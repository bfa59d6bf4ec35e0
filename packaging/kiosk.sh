#!/bin/bash
# Installed as worldtree-kiosk. All that it sets is in three files, which `off` removes.
set -euo pipefail
login=/etc/lightdm/lightdm.conf.d/worldtree.conf
keys=/etc/systemd/logind.conf.d/worldtree.conf
order=/etc/systemd/system/user@.service.d/worldtree.conf

usage() {
  cat <<END
Usage: worldtree-kiosk on [USER]
  or:  worldtree-kiosk off

Makes this computer start World Tree by itself, or gives it back its ordinary desktop.
Run it with sudo, and then reboot.

Commands:
  on    Log USER in at boot (default: you), show nothing but World Tree, and ignore
        the Power and Sleep keys and a laptop's lid
  off   Undo all that. Settings and statistics stay
END
}

refuse() {
  echo "worldtree-kiosk: $*" >&2
  exit 1
}

write() {
  { echo "# Written by worldtree-kiosk on, and removed by worldtree-kiosk off."; cat; } | install -D -m 644 /dev/stdin "$1"
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

switch_on() {
  local user=$1 missing=() package manager overruling
  [ "$(id -u -- "$user" 2>/dev/null || echo 0)" != 0 ] ||
    refuse "\"$user\" is no ordinary user; name the one who did the set-up: sudo worldtree-kiosk on NAME"
  user=$(id -un -- "$user")
  for package in lightdm openbox x11-xserver-utils dbus-user-session; do
    is_installed "$package" || missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] || apt-get install -y "${missing[@]}" ||
    refuse "cannot install ${missing[*]}; connect to the internet, run \`sudo apt update\`, and try again"
  manager=$(cat /etc/X11/default-display-manager 2>/dev/null || echo lightdm)
  [[ $manager == *lightdm ]] ||
    refuse "$manager shows the login screen; run \`sudo dpkg-reconfigure lightdm\`, choose lightdm, and try again"
  overruling=$(grep -nE '^\s*autologin-(user|session|user-timeout)\s*=' /etc/lightdm/lightdm.conf 2>/dev/null |
    grep -vxE "[0-9]+:autologin-user(=$user|-timeout=0)" | head -1) || true
  [ -z "$overruling" ] ||
    refuse "/etc/lightdm/lightdm.conf: line ${overruling/:/: } would overrule the kiosk; put a # before it, and try again"

  # Without the desktop, the show itself must give the monitors their mode and rotation.
  runuser -u "$user" -- env DISPLAY="${DISPLAY:-:0}" worldtree doctor --remember-monitors >/dev/null 2>&1 ||
    echo "No desktop is running, so the monitors will be as they were when the show last ran on one."

  write $login <<END
[Seat:*]
autologin-user=$user
autologin-user-timeout=0
autologin-session=worldtree
# LightDM logs in only as it starts, so a display that crashed would leave its login screen for good.
greeter-setup-script=/usr/bin/systemd-run --quiet --on-active=20 --timer-property=AccuracySec=1 systemctl try-restart lightdm
END
  write $keys <<END
[Login]
$(printf '%s=ignore\n' Handle{Power,Reboot,Suspend,Hibernate}Key{,LongPress} HandleLidSwitch{,ExternalPower,Docked} IdleAction)
END
  write $order <<END
# So that at a shutdown the show ends while its display is still there.
[Unit]
After=lightdm.service
END
  echo "After \`sudo reboot\`, this computer starts the show by itself, as $user. To undo it: sudo worldtree-kiosk off"
  echo "The set-up screen will ask for a PIN. Unless you have chosen one, read it with: cat ~$user/.local/share/worldtree/kiosk-pin"
}

case "$#:${1:-}" in
  1:--help | 1:-h) usage; exit ;;
  1:--version) worldtree --version | sed 's/^worldtree/&-kiosk/'; exit ;;
  [12]:on | 1:off) [ "$(id -u)" = 0 ] || refuse "it changes how the computer starts, so run it with sudo" ;;
  *) usage >&2; exit 2 ;;
esac
if [ "$1" = on ]; then
  switch_on "${2:-${SUDO_USER:-root}}"
else
  rm -f $login $keys $order
  echo "After \`sudo reboot\`, this computer has its ordinary desktop."
fi
