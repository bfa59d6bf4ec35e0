#!/usr/bin/env python3
"""Do a player's birds stand out, and are they before her? Needs numpy, ffmpeg and a display.

  judge_presence.py WORLDTREE TAKE.mid...

Each plays alone at station 2 of the default world. Frames from 18 to 30 s are filmed twice, once with a
single bird, and a pixel is bold if the flock changes its grey by 40 levels of 255 or more.
  bold_%      bold pixels, as a share of the picture
  before_%    those in her own quarter of the width and below the crown, as a share of the picture
  near        the share of her circling birds within 7 m of her drum
These figures are a floor. They cannot tell whether it is beautiful.
"""
import argparse
import csv
import json
import math
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import takes

WIDTH, HEIGHT, SINCE_S, UNTIL_S, BOLD = 960, 540, 18, 30, 40
DRUM, DRUM_X = (-3.5, -6.0, 1.0), 0.38
PLAIN = "[attract]\nafter_seconds = 0\n[crowd]\npeople = 0\n[finale]\nenabled = false\n"


def call(*argv: object) -> bytes:
    return subprocess.run([str(a) for a in argv], check=True, capture_output=True).stdout


def greys(binary: str, scratch: Path, config: str) -> Any:
    (scratch / "config.toml").write_text(config)
    call(binary, "film", "--config", scratch / "config.toml", "--play", f"2={scratch / 'take.mid'}", "--from", SINCE_S,
         "--seconds", UNTIL_S - SINCE_S, "--fps", 1, "--size", f"{WIDTH}x{HEIGHT}", "--out", scratch / "film")
    raw = call("ffmpeg", "-i", scratch / "film/frame-%06d.png", "-pix_fmt", "gray", "-f", "rawvideo", "-")
    return np.frombuffer(raw, np.uint8).reshape(-1, HEIGHT, WIDTH).astype(int)


def near(binary: str, scratch: Path) -> float:
    (scratch / "config.toml").write_text(PLAIN)
    call(binary, "simulate", "--config", scratch / "config.toml", "--play", f"2={scratch / 'take.mid'}",
         "--seconds", UNTIL_S, "--birds", scratch / "birds.csv")
    with open(scratch / "birds.csv") as f:
        rows = (r for r in csv.DictReader(f) if r["state"] == "circle" and float(r["time_s"]) >= SINCE_S)
        return float(np.mean([math.dist(DRUM, [float(r[k]) for k in "xyz"]) <= 7 for r in rows]))


def looped(take: takes.Take) -> takes.Take:
    period = take.strokes[-1].t - take.strokes[0].t
    strokes = [s._replace(t=s.t + k * period) for k in range(int(UNTIL_S / period) + 1) for s in take.strokes[:-1]]
    return take._replace(strokes=strokes, bpm=100.0)


def presence(binary: str, take: takes.Take) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        takes.write(scratch / "take.mid", looped(take))
        bare = greys(binary, scratch, PLAIN + "[flock]\nbirds = 1\nmax_birds = 1\n")
        bold = abs(greys(binary, scratch, PLAIN) - bare) >= BOLD
        hers = bold[:, int(0.42 * HEIGHT):, int((DRUM_X - 0.125) * WIDTH):int((DRUM_X + 0.125) * WIDTH)]
        return {"bold_%": round(100 * float(bold.mean()), 2), "before_%": round(100 * int(hers.sum()) / bold.size, 2),
                "near": round(near(binary, scratch), 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("worldtree")
    parser.add_argument("takes", type=Path, nargs="+")
    args = parser.parse_args()
    for file in args.takes:
        print(json.dumps({"take": file.stem, **presence(args.worldtree, takes.read(file))}), flush=True)


if __name__ == "__main__":
    main()
