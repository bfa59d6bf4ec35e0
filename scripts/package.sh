#!/bin/bash
# package.sh [PROGRAM|arm64|windows]: builds the Debian package into target/ and prints its path.
# PROGRAM is a binary to pack in place of a fresh release build. `arm64` builds the package for a
# Raspberry Pi on a PC, and `windows` builds a zip.
# Its maintainer is you, if DEBFULLNAME and DEBEMAIL are set. The project has no address.
set -euo pipefail
wanted=${1:-}
program=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
[ "$wanted" != windows ] || exec scripts/package-windows.sh
target=${CARGO_TARGET_DIR:-target}
scripts/packages.sh show package
architecture=$(dpkg --print-architecture)
strip="strip"
runner=()
if [ "$wanted" = arm64 ] && [ "$architecture" != arm64 ]; then
  CARGO_TARGET_DIR=$target/arm64 scripts/with-arm64.sh scripts/cargo-for.sh aarch64-unknown-linux-gnu build --release --locked
  program=$target/arm64/aarch64-unknown-linux-gnu/release/worldtree
  architecture=arm64 strip=aarch64-linux-gnu-strip runner=(scripts/with-arm64.sh qemu-aarch64)
elif [ -z "$wanted" ] || [ "$wanted" = arm64 ]; then
  cargo build --release --locked
  program=$target/release/worldtree
fi

scripts/notices.sh --check

umask 022
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/root
docs=$root/usr/share/doc/worldtree
install -Ds --strip-program=$strip "$program" "$root/usr/bin/worldtree"
install -D packaging/kiosk.sh "$root/usr/bin/worldtree-kiosk"
install -D -t "$root/usr/share/worldtree" packaging/session.sh
install -Dm644 -t "$root/usr/share/worldtree" config/*.toml packaging/openbox.xml
install -Dm644 -t "$root/usr/lib/systemd/user" packaging/worldtree.service packaging/worldtree-session.target
install -Dm644 -t "$root/usr/share/applications" packaging/worldtree.desktop
install -Dm644 packaging/session.desktop "$root/usr/share/xsessions/worldtree.desktop"
install -Dm644 packaging/realtime.conf "$root/etc/security/limits.d/worldtree.conf"
install -Dm644 -t "$docs" README.md install.md CHANGELOG.md
install -Dm644 -t "$docs/docs" docs/*.md
install -Dm644 -t "$docs/docs/pictures" docs/pictures/*
ln -s ../../worldtree "$docs/config"
{
  printf 'World Tree is under the MIT licence, or at your choice /usr/share/common-licenses/Apache-2.0.\n'
  printf 'The notices of the libraries and fonts in it are in packaging/notices.txt, beside this file.\n\n'
  cat LICENSE-MIT
  printf '\nThe Andika font:\n\n'
  tr -d '\r' <assets/OFL.txt
} >"$docs/copyright"
install -Dm644 -t "$docs/packaging" packaging/notices.txt
# What the manual links to.
install -Dm644 -t "$docs/examples" examples/*.rs
mkdir "$docs/assets"
ln -s ../copyright "$docs/assets/OFL.txt"
ln -s copyright "$docs/LICENSE-MIT"
ln -s ../../common-licenses/Apache-2.0 "$docs/LICENSE-APACHE"
mkdir -p "$root/usr/share/man/man1"
# help2man runs the program, which may be for another processor.
printf '#!/bin/sh\nexec %s "%s" "$@"\n' "${runner[*]}" "$root/usr/bin/worldtree" | install -D /dev/stdin "$scratch/bin/worldtree"
for page in "worldtree:drum installation for museums and festivals" "worldtree-kiosk:start World Tree at boot"; do
  PATH=$scratch/bin:$root/usr/bin:$PATH help2man --no-info --name "${page#*:}" "${page%:*}" | gzip -9n >"$root/usr/share/man/man1/${page%:*}.1.gz"
done

version=$("$scratch/bin/worldtree" --version | cut -d' ' -f2)
maintainer="${DEBFULLNAME:-The worldtree maintainers} <${DEBEMAIL:-}>"
gzip -9n >"$docs/changelog.gz" <<END
worldtree ($version) unstable; urgency=medium

  * The changes, and what to do when you upgrade, are in CHANGELOG.md.

 -- $maintainer  $(date -R -r CHANGELOG.md)
END
glibc=$(getconf GNU_LIBC_VERSION | cut -d' ' -f2)
install -D packaging/prerm.sh "$root/DEBIAN/prerm"
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
echo /etc/security/limits.d/worldtree.conf >"$root/DEBIAN/conffiles"
cat >"$root/DEBIAN/control" <<END
Package: worldtree
Version: $version
Architecture: $architecture
Maintainer: ${maintainer% <>}
Section: sound
Priority: optional
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: libc6 (>= $glibc), libgcc-s1, libasound2t64 | libasound2, libpipewire-0.3-0t64 | libpipewire-0.3-0, libgl1, libx11-6, libxi6, libxkbcommon0, libudev1, libssl3t64 | libssl3, ca-certificates, tzdata
Recommends: libgl1-mesa-dri, udisks2, libasound2-plugins, alsa-utils, openbox, x11-xserver-utils, fonts-noto-core, fonts-noto-cjk
Suggests: ffmpeg, lightdm
Description: drum installation for museums and festivals
 Visitors play pads, a kit, a drum at a microphone or the keyboard,
 and birds fly out of a great tree to those who play well.
END

mkdir -p "$target"
package=$target/worldtree_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zgzip --build "$root" "$package" >&2
realpath "$package"
