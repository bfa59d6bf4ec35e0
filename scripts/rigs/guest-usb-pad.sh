# shellcheck shell=sh
# Start of a guest script for vm-midi.sh: a class-compliant USB drum pad, seen through the real
# snd-usb-audio driver. Append your test, which may call plug, unplug and hit '99 26 64'.
# The pad is the port "DrumPad". The port "f_midi" is the rig's own end of the cable, and stays silent.
modprobe snd-usb-audio; modprobe dummy_hcd; modprobe usb_f_midi
mount -t configfs cfg /sys/kernel/config
G=/sys/kernel/config/usb_gadget/pad
mkdir -p $G/strings/0x409 $G/configs/c.1 $G/functions/midi.0
echo 0x1d6b > $G/idVendor; echo 0x0104 > $G/idProduct; echo DrumPad > $G/strings/0x409/product
echo 5 > $G/functions/midi.0/index; ln -s $G/functions/midi.0 $G/configs/c.1/
plug()   { echo dummy_udc.0 > $G/UDC; for _ in $(seq 50); do grep -q DrumPad /proc/asound/seq/clients && return; sleep .1; done; exit 1; }
unplug() { echo > $G/UDC; }
hit()    { amidi -p hw:5,0 -S "$1"; }
