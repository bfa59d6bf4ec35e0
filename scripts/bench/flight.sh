#!/bin/bash
# The reach, order and sway of flocks, for pairs of a real drummer and a real child. See docs/birds.md.
set -euo pipefail
data=$(scripts/data.sh)
cargo build --quiet --release
age=5
for drummer in funk_80 rock_135 jazz_105 reggae_78; do
  grooves=("$data"/grooves/*"$drummer"*.mid)
  echo "$drummer, age $age"
  /usr/bin/python3 -B scripts/judges/judge_flight.py target/release/worldtree "${grooves[0]}" \
    "$data/people/children/age$age-0.mid"
  age=$((age + 1))
done
