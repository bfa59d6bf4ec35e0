#!/bin/bash
# Installs the committed project in each of the three ways, and runs the show outside the checkout.
# Debian's package holds the release binary. It also builds the benchmarks.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Only the release binary is optimised. The other builds check that all is there, and share quick dependencies.
export CARGO_TARGET_DIR=$checkout/target/delivery CARGO_PROFILE_DEV_OPT_LEVEL=0
scripts/packages.sh show tests package lint
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data

runs_the_show() {
  (cd "$scratch" && xvfb-run -a -s '-screen 0 640x360x24' "$@" --quit-after 2 --trace trace.jsonl)
  grep -q '"event":"status"' "$scratch/trace.jsonl"
  rm "$scratch/trace.jsonl"
  echo "runs the show: $1"
}

git clone --quiet "$checkout" "$scratch/clone"
git -C "$scratch/clone" checkout --quiet -B delivered
cargo install --quiet --debug --locked --git "file://$scratch/clone" --root "$scratch/from-git"
runs_the_show "$scratch/from-git/bin/worldtree"

rm -f "$CARGO_TARGET_DIR"/package/worldtree-*.crate
cargo package --quiet --locked --no-verify --allow-dirty
tar -xf "$CARGO_TARGET_DIR"/package/worldtree-*.crate -C "$scratch" --touch
cargo install --quiet --debug --locked --path "$scratch"/worldtree-* --root "$scratch/from-crate"
runs_the_show "$scratch/from-crate/bin/worldtree"

cargo build --quiet --locked --features bench --bench parts

package=$(env -u DEBFULLNAME -u DEBEMAIL -u CARGO_TARGET_DIR scripts/package.sh)
# These two say that the maintainer has no address, and there is none to give.
lintian --allow-root --fail-on error,warning --suppress-tags malformed-contact,bogus-mail-host-in-debian-changelog "$package"
dpkg-deb --extract "$package" "$scratch/from-deb"
test -f "$scratch/from-deb/usr/lib/systemd/user/worldtree.service"
manual=$scratch/from-deb/usr/share/doc/worldtree
grep -q 'Used by: symphonia ' "$manual/packaging/notices.txt"
ln -s /usr/share/common-licenses "$scratch/from-deb/usr/share"
grep -roP --include '*.md' '\]\(\K(?!https?:)[^)#]+' "$manual" | while IFS=: read -r page link; do
  [ -e "$(dirname "$page")/$link" ] || { echo "${page#"$manual"/} links to $link, which the package lacks"; exit 1; }
done
runs_the_show "$scratch/from-deb/usr/bin/worldtree" --config from-deb/usr/share/worldtree/table.toml
