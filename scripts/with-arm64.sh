#!/bin/bash
# with-arm64.sh COMMAND: runs a command that can link for a Raspberry Pi, and run its programs with qemu-aarch64.
# Debian's arm64 libraries are unpacked into a cache, so the computer gains no second architecture.
set -euo pipefail
"$(dirname "$0")/packages.sh" arm64
cache=${XDG_CACHE_HOME:-$HOME/.cache}/worldtree-arm64
root=$cache/root
if [ ! -d "$root" ]; then
  mkdir -p "$cache"/{lists,archives}/partial "$cache/unpacked"
  touch "$cache/status"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::State="$cache" -o Dir::State::status="$cache/status" -o Dir::Cache="$cache")
  "${apt[@]}" update >&2
  "${apt[@]}" install --download-only --no-install-recommends \
    libc6-dev libasound2-dev libpipewire-0.3-dev libudev-dev libssl-dev >&2
  for package in "$cache"/archives/*.deb; do dpkg-deb --extract "$package" "$cache/unpacked"; done
  find "$cache/unpacked" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$cache/unpacked$(readlink "$link")" "$link"
  done
  mv "$cache/unpacked" "$root"
fi
export QEMU_LD_PREFIX=$root
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS="-Clink-arg=--sysroot=$root"
export PKG_CONFIG_SYSROOT_DIR_aarch64_unknown_linux_gnu=$root
export PKG_CONFIG_LIBDIR_aarch64_unknown_linux_gnu=$root/usr/lib/aarch64-linux-gnu/pkgconfig
export CFLAGS_aarch64_unknown_linux_gnu="--sysroot=$root"
export BINDGEN_EXTRA_CLANG_ARGS_aarch64_unknown_linux_gnu="--target=aarch64-linux-gnu --sysroot=$root"
exec "$@"
