#!/usr/bin/env python3
"""Is the band in time with real people? Prints a line of JSON for each kind of performance.

The band's beats are where `beat` in the trace of `simulate` passes a whole number. The true beats
are the click, the labelled beats, or the strokes of those who tap a plain beat. A performance is in
time if the median distance from a true beat to the band's nearest is small enough; half beats count
if the band runs at half the player's pace. "early" is 4 to 10 s after the first stroke, and "late"
10 to 30 s. "lurch" is the 90th percentile of the change from one late beat to the next. "downbeats"
is the share of true late downbeats on which a bar of the right length begins.
"""

import argparse
import bisect
import json
import math
import shlex
import statistics
import subprocess
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import local_pulse
from people import PARTS, Performance, performances
from takes import Take, write

SECONDS = 34
WINDOWS = {"early": (4, 10), "late": (10, 30)}
IN_TIME_S = {"grooves": 0.035, "hands": 0.035, "own-tempo": 0.05, "pairs": 0.05, "children": 0.08}
ON_DOWNBEAT_S = 0.07
CONFIG = "attract.after_seconds = 0\ncrowd.people = 0\nflock.birds = 10\n"


class Heard(NamedTuple):
    beats: list[float]
    # By the number of beats in the bar.
    downbeats: dict[int, list[float]]


def crossings(statuses: list[dict[str, Any]], field: str) -> list[tuple[float, dict[str, Any]]]:
    return [
        (a["t"] + (whole - a[field]) / (b[field] - a[field]) * (b["t"] - a["t"]), b)
        for a, b in pairwise(statuses)
        for whole in range(math.floor(a[field]) + 1, math.floor(b[field]) + 1)
    ]


def follow(program: str, takes: list[Take], peer: str | None) -> Heard:
    if peer == "plp":
        return Heard(local_pulse.beats([stroke for take in takes for stroke in take.strokes], SECONDS), {})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "show.toml").write_text(CONFIG + ("music.source = 'none'" if peer else ""))
        command = [program, "simulate", "--seconds", str(SECONDS), "--config", f"{name}/show.toml"]
        for number, take in enumerate(takes, 2):
            # The false tempo tag must not help.
            write(folder / f"{number}.mid", Take([s for s in take.strokes if s.t < SECONDS], 100.0, (4, 2)))
            command += ["--play", f"{number}={name}/{number}.mid"]
        if peer:
            subprocess.run([*command, "--sound", f"{name}/drums.wav"], check=True, capture_output=True)
            printed = subprocess.check_output(shlex.split(peer.format(wav=f"{name}/drums.wav")), text=True)
            return Heard([float(line.split()[0]) for line in printed.splitlines()], {})
        trace = subprocess.run([*command, "--trace", "-"], check=True, capture_output=True, text=True).stdout
    statuses = [line for line in map(json.loads, trace.splitlines()) if line["event"] == "status"]
    downbeats = defaultdict(list)
    for time, status in crossings(statuses, "bar"):
        downbeats[status["beats_in_bar"]].append(time)
    return Heard([time for time, _ in crossings(statuses, "beat")], downbeats)


def error_s(band: list[float], true: list[float]) -> float:
    if len(band) < 2:
        return math.inf
    pace = statistics.median(b - a for a, b in pairwise(true))

    def distance(time: float) -> float:
        index = min(max(bisect.bisect(band, time), 1), len(band) - 1)
        before, after = band[index - 1], band[index]
        marks = [before, after] + [(before + after) / 2] * (after - before > 1.7 * pace)
        return min(abs(time - mark) for mark in marks)

    return statistics.median(map(distance, true))


def measure(performance: Performance, heard: Heard, figures: dict[str, list[float]]) -> None:
    start = min(take.strokes[0].t for take in performance.takes)
    end = max(take.strokes[-1].t for take in performance.takes)

    def during(window: str, times: list[float]) -> list[float]:
        since, until = WINDOWS[window]
        return [time for time in times if start + since <= time < min(start + until, end)]

    for window in WINDOWS:
        if len(true := during(window, performance.beats)) >= 4:
            figures[window].append(error_s(heard.beats, true) <= IN_TIME_S[performance.kind])
    gaps = [b - a for a, b in pairwise(heard.beats) if during("late", [a])]
    figures["lurch"] += [100 * abs(math.log(b / a)) for a, b in pairwise(gaps)]
    if heard.downbeats and performance.metre in (3, 4):
        ours = heard.downbeats.get(performance.metre, [])
        true = during("late", performance.beats[:: performance.metre])
        met = [any(abs(time - our) < ON_DOWNBEAT_S for our in ours) for time in true]
        figures["downbeats"].append(statistics.fmean(met))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("worldtree")
    parser.add_argument("data", type=Path, help="the folder that holds people/ and grooves/")
    parser.add_argument("--part", choices=PARTS, default="held-out")
    parser.add_argument("--peer", help="judges plp, or a command that prints the beats of {wav}, the drums' sound")
    args = parser.parse_args()
    found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for performance in performances(args.data, args.part):
        measure(performance, follow(args.worldtree, performance.takes, args.peer), found[performance.kind])
    for kind, figures in found.items():
        lurch = round(statistics.quantiles(figures.pop("lurch"), n=10)[-1], 1)
        shares = {name: round(statistics.fmean(values), 2) for name, values in figures.items()}
        print(json.dumps({"kind": kind, "count": len(figures["early"]), **shares, "lurch": lurch}))


if __name__ == "__main__":
    main()
