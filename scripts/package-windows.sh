#!/bin/bash
# Builds the zip for Windows into target/ and prints its path. `package.sh windows` runs this.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
scripts/packages.sh windows
CARGO_TARGET_DIR=$target/windows scripts/cargo-for.sh x86_64-pc-windows-gnu build --release --locked
scripts/notices.sh --check

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folder="$scratch/World Tree"
install -D -t "$folder" "$target/windows/x86_64-pc-windows-gnu/release/worldtree.exe"
sed 's/$/\r/' packaging/windows.txt >"$folder/Read me.txt"
cp --parents -r -t "$folder" config docs examples assets/OFL.txt packaging/notices.txt README.md install.md CHANGELOG.md LICENSE-*
# The linker puts parts of MinGW-w64 into the program.
cp /usr/share/doc/mingw-w64-common/copyright "$folder/packaging/notices-mingw-w64.txt"

package=$target/worldtree_$(cargo pkgid | sed 's/.*[#@]//')_windows.zip
rm -f "$package"
(cd "$scratch" && zip -qr9 "$package" "World Tree")
echo "$package"
