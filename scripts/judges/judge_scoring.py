#!/usr/bin/env python3
"""Does a heuristic prefer real drummers to bad playing?

  judge_scoring.py SET 'worldtree score {mid}'               free play
  judge_scoring.py SET 'worldtree score {mid} --bpm {bpm}'   along with music

SET is a folder of MIDI performances. Each is spoiled in several ways (see spoil.py). The command
prints CSV with columns time_s and rating. The rating is read every 8 s, up to 10 times a file,
wherever the last 8 s hold four strokes or more. AUC is the chance that one kind outrates another.
"""
import argparse
import bisect
import csv
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import spoil
import takes

WINDOW_S = 8.0
BAD = ("poisson", "jitter", "drift", "mash", "buzz")


def ratings(command: str, path: Path, take: takes.Take) -> list[float]:
    argv = [a.replace("{mid}", str(path)).replace("{bpm}", f"{take.bpm:.4f}") for a in shlex.split(command)]
    done = subprocess.run(argv, capture_output=True, text=True, timeout=300, check=False)
    if done.returncode:
        sys.exit(f"{path.name}: exit {done.returncode}: {done.stderr[-300:]}")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    if not rows:
        sys.exit(f"{path.name}: no rows")
    times = [float(r["time_s"]) for r in rows]
    strokes = [s.t for s in take.strokes]
    count = int((strokes[-1] - strokes[0]) // WINDOW_S)
    picks = range(count) if count <= 10 else sorted({round(i * (count - 1) / 9) for i in range(10)})
    ends = [strokes[0] + (k + 1) * WINDOW_S for k in picks]
    return [float(rows[bisect.bisect_right(times, end) - 1]["rating"]) for end in ends
            if bisect.bisect(strokes, end) - bisect.bisect(strokes, end - WINDOW_S) >= 4]


def auc(better: list[float], worse: list[float]) -> float:
    worse = sorted(worse)
    wins = sum(bisect.bisect_left(worse, x) + bisect.bisect_right(worse, x) for x in better)
    return wins / 2 / len(better) / len(worse)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", type=Path)
    parser.add_argument("command")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    files = sorted(args.set.glob("*.mid"))
    if not files:
        parser.error(f"no .mid files in {args.set}")
    found: dict[str, list[float]] = {kind: [] for kind in ("real", *spoil.KINDS)}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        jobs = []
        for n, source in enumerate(files):
            real = takes.read(source)
            for k, kind in enumerate(found):
                take = real if kind == "real" else spoil.spoil(real, kind, args.seed, fit=True, keep_chords=True)
                path = Path(scratch) / f"{n}-{k}.mid"
                takes.write(path, take)
                jobs.append((kind, pool.submit(ratings, args.command, path, take)))
        for kind, job in jobs:
            found[kind] += job.result()
    report = {f"{good} over": {bad: round(auc(found[good], found[bad]), 3) for bad in BAD}
              for good in ("real", "novice", "beginner")}
    report["real over"]["novice"] = round(auc(found["real"], found["novice"]), 3)
    report["median"] = {kind: round(statistics.median(values), 3) for kind, values in found.items()}
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    main()
