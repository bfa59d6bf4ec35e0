#!/bin/bash
# packages.sh GROUP...: installs the Debian packages that are missing.
# Groups: show (to build and run), tests, benches, kits, package, lint, browser, windows, wine, arm64.
set -euo pipefail

declare -A groups=(
  [show]="build-essential pkg-config libasound2-dev libasound2-plugins libpipewire-0.3-dev libclang-dev libudev-dev libssl-dev
    libgl1 libglx-mesa0 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0 libxcursor1 tzdata"
  [tests]="python3 python3-numpy procps xvfb xauth openbox xdotool x11-utils x11-xserver-utils imagemagick alsa-utils
    pulseaudio pulseaudio-utils sox libsox-fmt-mp3 ffmpeg liblo-tools glslang-tools
    x11-xkb-utils xserver-xorg-core xserver-xorg-video-dummy udev fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
    dbus dbus-tests libfaketime sway xwayland
    curl chromium chromium-driver python3-selenium nginx-light openssl zbar-tools"
  [benches]="time python3-venv jackd2 libjack-jackd2-dev aubio-tools"
  [kits]="hydrogen-data hydrogen-drumkits fluidsynth avldrums.lv2-soundfont musescore-general-soundfont-small ktuberling-data
    neverball-common"
  [package]="help2man"
  [browser]="build-essential python3"
  [windows]="gcc-mingw-w64-x86-64 zip"
  [wine]="wine wine64 gcc-mingw-w64-x86-64"
  [arm64]="gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user"
  [lint]="lintian python3-venv shellcheck node-typescript libjack-jackd2-dev"
)

wanted=()
for group in "$@"; do
  read -r -d '' -a packages <<<"${groups[$group]}" || true
  wanted+=("${packages[@]}")
done
if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian, so make sure that you have the likes of: ${wanted[*]}" >&2
  exit 0
fi

missing=()
for package in "${wanted[@]}"; do
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

echo "Installing ${missing[*]}" >&2
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
