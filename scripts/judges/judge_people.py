#!/usr/bin/env python3
"""How do real people on one pad rate? Prints each kind's median, and how surely the hand
percussionists outrate the children. A performance's rating is its median from 8 s after its first
stroke to its last."""

import argparse
import json
import statistics
import subprocess
from collections import defaultdict
from pathlib import Path

from people import PARTS, performances


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldtree")
    parser.add_argument("data", type=Path, help="the folder that holds people/ and grooves/")
    parser.add_argument("--part", choices=PARTS, default="held-out")
    args = parser.parse_args()
    ratings = defaultdict(list)
    for performance in performances(args.data, args.part):
        if performance.kind != "grooves":
            strokes = performance.takes[0].strokes
            printed = subprocess.check_output([args.worldtree, "score", performance.files[0]], text=True)
            rows = [[float(word) for word in row.split(",")] for row in printed.splitlines()[1:]]
            during = [rating for time, rating in rows if strokes[0].t + 8 <= time <= strokes[-1].t]
            ratings[performance.kind].append(statistics.median(during or [rows[-21][1]]))
    wins = [(hand > child) + (hand == child) / 2 for hand in ratings["hands"] for child in ratings["children"]]
    medians = {kind: round(statistics.median(values), 2) for kind, values in ratings.items()}
    print(json.dumps({"median": medians, "hands over children": round(statistics.fmean(wins), 3)}))


if __name__ == "__main__":
    main()
