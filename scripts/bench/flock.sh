#!/bin/bash
# The flock step beside boids on kiddo, and how it scales. See docs/birds.md.
# Arguments pick parts, from scaling, threads, limit, memory, murmuration and peer.
set -euo pipefail
exec cargo bench --quiet --features bench --bench parts -- flock "$@"
