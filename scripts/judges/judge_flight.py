#!/usr/bin/env python3
"""Does a flock have a shape, use the sky, and move to the player's beat? Needs numpy.

  judge_flight.py WORLDTREE DRUMMER.mid CHILD.mid

Each plays alone at station 2 of the default world, and birds are read from 14 to 30 s.
  span_m    how far across (x) and up (z) the middle 90% of their positions reach
  order     mean cosine between a bird's heading and those of its seven nearest; 1 is all alike
  own_kind  how far birds keep to their own species: 0 is mixed by chance, 1 is never mixed
Then a plain beat is tapped at 104 and at 140 bpm.
  sway_m    the largest swing of the flock's centre or size once in every two or four of those beats
  stray_m   the same swing, looked for in the run at the other tempo
These figures are a floor. They cannot tell whether it is beautiful.
"""
import argparse
import csv
import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import takes

SINCE_S, UNTIL_S, STEP_S, EVERY = 14, 30, 1 / 60, 6
Frame = dict[str, tuple[str, np.ndarray]]


def frames(binary: str, take: takes.Take) -> list[tuple[Frame, Frame]]:
    """Ten times a second, where each bird is, and where it is one step later."""
    steps: dict[int, Frame] = defaultdict(dict)
    with tempfile.TemporaryDirectory() as scratch:
        config, played, birds = (Path(scratch) / name for name in ("config.toml", "take.mid", "birds.csv"))
        config.write_text("[attract]\nafter_seconds = 0\n[crowd]\npeople = 0\n")
        takes.write(played, take._replace(bpm=100.0))
        subprocess.run([binary, "simulate", "--seconds", str(UNTIL_S), "--config", config, "--play", f"2={played}",
                        "--birds", birds], check=True, capture_output=True)
        with open(birds) as f:
            for row in csv.DictReader(f):
                step = round(float(row["time_s"]) / STEP_S)
                if step * STEP_S >= SINCE_S and step % EVERY < 2:
                    steps[step][row["species"] + row["id"]] = row["species"], np.array([float(row[k]) for k in "xyz"])
    return [(steps[n], steps[n + 1]) for n in sorted(steps) if n % EVERY == 0 and n + 1 in steps]


def positions(frame: Frame) -> np.ndarray:
    return np.array([at for _, at in frame.values()])


def shape(run: list[tuple[Frame, Frame]]) -> dict[str, object]:
    low, high = np.percentile(np.concatenate([positions(now) for now, _ in run]), [5, 95], axis=0)
    order, alike, chance = [], [], []
    for now, then in run[::10]:
        ids = [i for i in now if i in then]
        at, kinds = np.array([now[i][1] for i in ids]), np.array([now[i][0] for i in ids])
        heading = np.array([then[i][1] for i in ids]) - at
        heading /= np.maximum(np.linalg.norm(heading, axis=1, keepdims=True), 1e-9)
        near = np.argsort(np.linalg.norm(at[:, None] - at[None], axis=2), axis=1)[:, 1:8]
        order.append((heading[:, None] * heading[near]).sum(axis=2).mean())
        alike.append((kinds[:, None] == kinds[near]).mean())
        chance.append((kinds[:, None] == kinds[None]).mean())
    own_kind = (np.mean(alike) - np.mean(chance)) / max(1 - np.mean(chance), 1e-9)
    return {"birds": len(run[-1][0]), "span_m": [round(float(v), 1) for v in (high - low)[[0, 2]]],
            "order": round(float(np.mean(order)), 2), "own_kind": round(float(own_kind), 2)}


def swing_m(run: list[tuple[Frame, Frame]], bpm: float) -> float:
    series = np.array([[*at.mean(axis=0), *at.std(axis=0)] for at in (positions(now) for now, _ in run)])
    t, window = np.arange(len(series)) * EVERY * STEP_S, np.hanning(len(series))
    series -= series.mean(axis=0)
    swings = [abs(window * np.exp(-2j * np.pi * t * bpm / 60 / beats) @ series).max() for beats in (2, 4)]
    return round(float(2 * max(swings) / window.sum()), 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("worldtree", "drummer", "child"):
        parser.add_argument(name)
    args = parser.parse_args()
    report = {who: shape(frames(args.worldtree, takes.read(Path(getattr(args, who))))) for who in ("drummer", "child")}
    runs = {bpm: frames(args.worldtree, takes.Take(
        [takes.Stroke(1 + k * 60 / bpm + 0.008 * np.sin(k * k), 9, 38, 90) for k in range(bpm // 2)], 100.0, (4, 2)))
        for bpm in (104, 140)}
    for bpm, other in ((104, 140), (140, 104)):
        report[f"{bpm} bpm"] = {"sway_m": swing_m(runs[bpm], bpm), "stray_m": swing_m(runs[other], bpm)}
    print(json.dumps(report))


if __name__ == "__main__":
    main()
