#!/bin/bash
# with-wine.sh CMD...: run CMD with a private Wine, whose C: is $WINEPREFIX/drive_c. It needs a display.
set -euo pipefail
"$(dirname "$0")/../packages.sh" wine
d=$(mktemp -d)
export WINEPREFIX=$d/wine WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$d"' EXIT
wineboot --init >"$d/log" 2>&1 || { cat "$d/log" >&2; exit 99; }
# Wine 8 lacks the library from which Rust takes its random numbers.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
"$@"
