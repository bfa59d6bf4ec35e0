#!/bin/bash
# vm-midi.sh GUEST_SCRIPT BINARY...: run a script against a real ALSA sequencer in QEMU (no KVM, no network).
# Needs alsa-utils. QEMU and the kernel are unpacked, not installed, so the system's packages stay as they are.
# Exits with the script's status. With no arguments, it only downloads what is missing.
# VM_STATE names a file that keeps the machine as it was after booting. If that file is not empty, the script
# runs on a fresh copy of that machine, which has the binaries of the run that booted it.
set -e
C=${VM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/worldtree-vm}
# A download needs fresh package lists.
[ -e "$C/q/ready" ] || [ "$(id -u)" != 0 ] || apt-get update -qq
if [ ! -e "$C/unpacked" ]; then
  mkdir -p "$C/debs"
  (cd "$C/debs"; apt-get download busybox-static "$(apt-cache depends linux-image-amd64 | awk '/Depends/{print $2;exit}')")
  dpkg-deb -x "$C"/debs/linux-image*.deb "$C/k"; dpkg-deb -x "$C"/debs/busybox*.deb "$C/bb"; touch "$C/unpacked"
fi
if [ ! -e "$C/q/ready" ]; then
  mkdir -p "$C/qdebs"
  mapfile -t libraries < <(apt-get -s install --no-install-recommends qemu-system-x86 | awk '/^Inst lib/{print $2}')
  (cd "$C/qdebs"; apt-get download qemu-system-x86 qemu-system-common qemu-system-data seabios "${libraries[@]}")
  for d in "$C"/qdebs/*.deb; do dpkg-deb -x "$d" "$C/q"; done; touch "$C/q/ready"
fi
[ $# -gt 0 ] || exit 0
script=$1; shift
w=$(mktemp -d); trap 'rm -rf "$w"' EXIT; r=$w/root; state=${VM_STATE:-$w/state}

qemu() {
  LD_LIBRARY_PATH="$C/q/usr/lib/x86_64-linux-gnu:$C/q/lib/x86_64-linux-gnu" QEMU_MODULE_DIR="$C/q/usr/lib/x86_64-linux-gnu/qemu" \
  timeout "${VM_TIMEOUT:-120}" "$C/q/usr/bin/qemu-system-x86_64" -L "$C/q/usr/share/qemu" -L "$C/q/usr/share/seabios" -accel tcg -m 768 \
    -nodefaults -nic none -display none -no-reboot -kernel "$C"/k/boot/vmlinuz-* -drive "file=$w/disk,if=virtio,format=raw,readonly=on" "$@"
}
add_mod() { # copy a module and whatever it depends on
  local f d; f=$(find "$C"/k/lib/modules -name "${1//[-_]/[-_]}.ko" | head -1)
  [ -e "$m/${f##*/}" ] && return; cp "$f" "$m/"
  for d in $(grep -aoP '(?<=\x00depends=)[^\x00]*' "$f" | tr , ' '); do add_mod "$d"; done
}
# The machine is saved while it waits for a script to appear on its blank disk.
boot() {
  mkdir -p "$r"/{bin,dev,proc,sys,tmp,usr/share/alsa}
  cp "$C/bb/bin/busybox" "$r/bin/"; cp /usr/share/alsa/alsa.conf "$r/usr/share/alsa/"
  for b in "$@" /usr/bin/{aconnect,amidi,aplaymidi}; do
    cp "$b" "$r/bin/"; ldd "$b" | grep -o '/[^ ]*' | xargs cp -L --parents -t "$r"
  done
  m=$r/lib/modules/$(ls "$C/k/lib/modules"); mkdir -p "$m"
  for x in virtio_pci virtio_blk snd-seq-dummy snd-seq-midi snd-virmidi snd-aloop snd-dummy snd-usb-audio dummy_hcd usb_f_midi usb_f_hid usbhid hid-generic evdev uinput vhci-hcd; do add_mod "$x"; done
  cat > "$r/init" <<'I'
#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t devtmpfs dev /dev; mount -t proc proc /proc; mount -t sysfs sys /sys
depmod; modprobe -a virtio_pci virtio_blk snd-seq-dummy snd-seq-midi
echo "guest ready"
until tar -xf /dev/vda 2>/dev/null && [ -e test.sh ]; do sleep .1; done
sh /test.sh; echo "GUEST_RC=$?"; poweroff -f
I
  chmod +x "$r/init"; (cd "$r"; find . | "$C/bb/bin/busybox" cpio -o -H newc 2>/dev/null) > "$w/initrd"
  truncate -s 1M "$w/disk"
  {
    for _ in $(seq 1200); do grep -qs 'guest ready' "$w/boot" && break; sleep .1; done
    printf '%s\n' 'migrate_set_parameter max-bandwidth 10G' "migrate \"exec:cat >$w/booted\"" 'info status' quit
  } | qemu -initrd "$w/initrd" -append 'console=ttyS0 quiet panic=-1' -serial "file:$w/boot" -monitor stdio > "$w/monitor" || true
  if ! grep -q 'guest ready' "$w/boot" || ! grep -q postmigrate "$w/monitor"; then cat "$w/boot" "$w/monitor" >&2; exit 99; fi
  cat "$w/booted" > "$state"
}

[ -s "$state" ] || boot "$@"
cat "$script" > "$w/test.sh"; tar -cf "$w/disk" -C "$w" test.sh; truncate -s '>1M' "$w/disk"
qemu -serial stdio -incoming fd:3 3<"$state" </dev/null | tr -d '\r' | tee "$w/log"
rc=$(sed -n 's/^GUEST_RC=//p' "$w/log"); exit "${rc:-98}"
