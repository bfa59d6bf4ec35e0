#!/bin/bash
# Prints the folder of the outside data, or fails if there is none. See docs/data.md.
set -euo pipefail
folder=${WORLDTREE_DATA:-$(dirname "$0")/../../shared/data}
[ -d "$folder" ] || { echo "There is no outside data. docs/data.md says where it comes from." >&2; exit 1; }
realpath "$folder"
