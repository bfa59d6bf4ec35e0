#!/bin/bash
# package.sh [PROGRAM]: builds the Debian package into target/ and prints its path.
# PROGRAM is a binary to pack in place of a fresh release build.
set -euo pipefail
program=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}
if [ -z "$program" ]; then
  scripts/packages.sh show
  cargo build --release --locked
  program=$target/release/worldtree
fi

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"
docs=$root/usr/share/doc/worldtree
install -Ds "$program" "$root/usr/bin/worldtree"
install -Dm644 -t "$root/usr/lib/systemd/user" packaging/worldtree.service
install -Dm644 -t "$root/usr/share/applications" packaging/worldtree.desktop
install -Dm644 -t "$root/usr/share/worldtree" config/*.toml packaging/openbox.xml
install -Dm644 packaging/realtime.conf "$root/etc/security/limits.d/worldtree.conf"
install -Dm644 -t "$docs" README.md install.md CHANGELOG.md
install -Dm644 -t "$docs/docs" docs/*.md
install -Dm644 -t "$docs/docs/pictures" docs/pictures/*
cat LICENSE-MIT LICENSE-APACHE assets/OFL.txt >"$docs/copyright"

version=$("$program" --version | cut -d' ' -f2)
glibc=$(getconf GNU_LIBC_VERSION | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
mkdir "$root/DEBIAN"
echo /etc/security/limits.d/worldtree.conf >"$root/DEBIAN/conffiles"
cat >"$root/DEBIAN/control" <<END
Package: worldtree
Version: $version
Architecture: $architecture
Maintainer: The worldtree maintainers
Section: sound
Priority: optional
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: libc6 (>= $glibc), libgcc-s1, libasound2t64 | libasound2, libpipewire-0.3-0t64 | libpipewire-0.3-0, libgl1, libx11-6, libxi6, libxkbcommon0, libudev1, tzdata
Recommends: libgl1-mesa-dri, libasound2-plugins, alsa-utils
Suggests: ffmpeg
Description: drum installation for museums and festivals
 Visitors play pads, a kit, a drum at a microphone or the keyboard,
 and birds fly out of a great tree to those who play well.
END

mkdir -p "$target"
package=$target/worldtree_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zgzip --build "$root" "$package" >&2
realpath "$package"
