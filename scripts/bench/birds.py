#!/usr/bin/env python3
"""How many birds each kind of playing holds, over every performance of the outside data.

Usage: birds.py WORLDTREE
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import spoil
import takes

DATA = Path(os.environ["WORLDTREE_DATA"])
SECONDS = 30
FLAIL_FROM_S = 20
# By time in seconds, the birds circling at each station.
Counts = dict[float, list[int]]


def circling(program: str, folder: Path, played: list[takes.Take], seconds: int) -> Counts:
    """Plays the takes at stations 2, 3 and so on, in an empty plaza."""
    config = folder / "show.toml"
    config.write_text("crowd.people = 0\nattract.after_seconds = 0\nfinale.enabled = false\nroost.enabled = false\n")
    line = [program, "simulate", "--config", str(config), "--trace", "-"]
    line += ["--seconds", str(seconds)]
    for station, take in enumerate(played, 2):
        takes.write(folder / f"{station}.mid", take)
        line += ["--play", f"{station}={folder}/{station}.mid"]
    trace = subprocess.run(line, check=True, capture_output=True, text=True).stdout
    events = map(json.loads, trace.splitlines())
    return {e["t"]: e["circling"] for e in events if e["event"] == "status"}


def measure(program: str, folder: Path, real: takes.Take) -> dict[str, float]:
    def held(take: takes.Take) -> float:
        counts = circling(program, folder, [take], SECONDS)
        return statistics.mean(row[1] for t, row in counts.items() if t >= 19)

    kinds = ("poisson", "mash", "beginner")
    bad = {kind: spoil.spoil(real, kind, fit=True) for kind in kinds}
    flock = held(real)
    figures = {"birds circling a drummer, 19 to 30 s": flock}
    for kind, take in bad.items():
        figures[f"{kind}, % of that"] = 100 * held(take) / flock

    counts = circling(program, folder, [real, bad["poisson"]], SECONDS)
    shares = (100 * row[1] / max(1, sum(row)) for t, row in counts.items() if t >= 15)
    figures["drummer beside poisson, least % after 15 s"] = min(shares)

    strokes = [s for s in real.strokes if s.t < FLAIL_FROM_S]
    strokes += [s._replace(t=s.t + FLAIL_FROM_S) for s in bad["poisson"].strokes]
    seconds = 2 * FLAIL_FROM_S
    counts = circling(program, folder, [real._replace(strokes=strokes)], seconds)
    after = [(t, row[1]) for t, row in counts.items() if t >= FLAIL_FROM_S]
    halved = next((t for t, birds in after if birds <= after[0][1] / 2), seconds)
    figures["seconds to halve once flailing"] = halved - FLAIL_FROM_S
    return figures


def main() -> None:
    results: defaultdict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for file in sorted((DATA / "grooves").glob("*.mid")):
            real = takes.read(file)
            if real.strokes[-1].t >= SECONDS:
                for name, value in measure(sys.argv[1], Path(folder), real).items():
                    results[name].append(value)
    for name, values in results.items():
        low, middle, high = min(values), statistics.median(values), max(values)
        print(
            f"{name}: least {low:.1f}, median {middle:.1f}, most {high:.1f}"
            f" ({len(values)} performances)"
        )


if __name__ == "__main__":
    main()
