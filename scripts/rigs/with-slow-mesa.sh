#!/bin/bash
# with-slow-mesa.sh CMD...: run CMD with a race in Mesa's software renderer made thousands of times likelier.
# Each time that it strikes, standard error gets the line "a fence is freed under a worker".
d=$(mktemp -d)
trap 'rm -r "$d"' EXIT
cc -Wall -Wextra -Werror -shared -fPIC -o "$d/slow.so" "$(dirname "$0")/slow-mesa.c" || exit 99
LD_PRELOAD=$d/slow.so "$@"
