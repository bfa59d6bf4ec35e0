"""day.py PROGRAM HOURS: runs `simulate` on real drummers and silence, and watches its memory."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import takes

DATA = Path(os.environ["WORLDTREE_DATA"])
STATIONS = 4
LONGEST_TURN_S = 240.0
LONGEST_SILENCE_S = 1500.0
# The first hours meet the largest flock and the longest line, so they set the level.
WARM_UP_SHARE = 0.25
ALLOWED_GROWTH = 1.02


def write_station(path: Path, station: int, seconds: float) -> int:
    """One station's day: turns of real drummers between silences. Returns its strokes."""
    chance = random.Random(station)
    grooves = [takes.read(file) for file in sorted(DATA.glob("grooves/*.mid"))]
    strokes, now = [], 0.0
    while now < seconds:
        turn = [s for s in chance.choice(grooves).strokes if s.t < LONGEST_TURN_S]
        strokes += [s._replace(t=now + s.t) for s in turn if now + s.t < seconds]
        now += turn[-1].t + chance.uniform(5, LONGEST_SILENCE_S)
    takes.write(path, takes.Take(strokes, 120.0, (4, 2)))
    return len(strokes)


def resident_kib(pid: int) -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("RssAnon"))


def main() -> None:
    program, hours = sys.argv[1], int(sys.argv[2])
    # Ten more minutes, so that the program is still there when its last hour is read.
    command = [program, "simulate", "--seconds", str(hours * 3600 + 600), "--trace", "-"]
    with tempfile.TemporaryDirectory() as scratch:
        played = 0
        for station in range(1, STATIONS + 1):
            path = Path(scratch) / f"{station}.mid"
            played += write_station(path, station, hours * 3600)
            command += ["--play", f"{station}={path}"]
        heard, sizes = 0, list[int]()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as show:
            assert show.stdout
            for line in show.stdout:
                heard += '"source":"file"' in line
                if '"status"' in line and json.loads(line)["t"] >= (len(sizes) + 1) * 3600:
                    sizes.append(resident_kib(show.pid))
                    print(f"hour {len(sizes)}: {sizes[-1]} KiB", flush=True)
    growth = sizes[-1] / sizes[int(hours * WARM_UP_SHARE)]
    print(f"strokes heard {heard} of {played}\ngrowth {growth:.3f}")
    sys.exit(bool(show.returncode) or heard != played or growth > ALLOWED_GROWTH)


if __name__ == "__main__":
    main()
