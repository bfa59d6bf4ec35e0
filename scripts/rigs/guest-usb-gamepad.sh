# shellcheck shell=sh
# Start of a guest script for vm-midi.sh, which must also carry udevadm: a USB game drum with 16 buttons,
# seen through the real usbhid driver and udev. Append your test, which may call plug_kit, unplug_kit
# and press MASK, where bit 0 is button 1.
modprobe dummy_hcd num=2; modprobe usb_f_hid; modprobe usbhid; modprobe hid-generic; modprobe evdev
mount -t configfs cfg /sys/kernel/config
mkdir -p /run/udev /etc/udev/rules.d
cat > /etc/udev/rules.d/60-input.rules <<'END'
SUBSYSTEM=="input", IMPORT{builtin}="input_id"
KERNEL=="event*", ENV{ID_INPUT_JOYSTICK}=="1", SYMLINK+="input/by-path/%k-event-joystick"
END
ln -s udevadm /bin/systemd-udevd; systemd-udevd --daemon --resolve-names=never
K=/sys/kernel/config/usb_gadget/kit
mkdir -p $K/strings/0x409 $K/configs/c.1 $K/functions/hid.0
echo 0x1d6b > $K/idVendor; echo 0x0105 > $K/idProduct; echo GameDrum > $K/strings/0x409/product
echo 4 > $K/functions/hid.0/report_length
# A gamepad: 16 buttons of a bit each, then X and Y of a byte each.
echo 05010905a101050919012910150025017501951081020501093009311581257f750895028102c0 |
  xxd -r -p > /tmp/descriptor
cat /tmp/descriptor > $K/functions/hid.0/report_desc
ln -s $K/functions/hid.0 $K/configs/c.1/
plug_kit()   { echo dummy_udc.1 > $K/UDC; }
unplug_kit() { echo > $K/UDC; }
press() {
  for mask in "$1" 0; do printf '%02x%02x0000' $((mask & 255)) $((mask >> 8)) | xxd -r -p > /dev/hidg0; done
}
