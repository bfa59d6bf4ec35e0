#!/usr/bin/env python3
"""The reach and order of flocks, for the drummers and children who were not used in tuning.

Usage: flight.py WORLDTREE
"""

import os
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import cast

import judge_flight
import takes

DATA = Path(os.environ["WORLDTREE_DATA"])
TUNED_ON = ("funk_80", "rock_135", "jazz_105", "reggae_78")


def measure(file: Path) -> dict[str, float]:
    shape = judge_flight.shape(judge_flight.frames(sys.argv[1], takes.read(file)))
    across, up = cast(list[float], shape["span_m"])
    others = {name: cast(float, shape[name]) for name in ("order", "own_kind")}
    return {"across, m": across, "up, m": up, "area, m2": across * up, **others}


def main() -> None:
    grooves = sorted((DATA / "grooves").glob("*.mid"))
    grooves = [file for file in grooves if not any(name in file.name for name in TUNED_ON)]
    groups = {
        # Every fourth of the rest was tuned on too.
        "drummers": [file for place, file in enumerate(grooves) if place % 4],
        "children": sorted((DATA / "people" / "children").glob("*-[46].mid")),
    }
    with ProcessPoolExecutor() as pool:
        for group, files in groups.items():
            results = list(pool.map(measure, files))
            print(f"{len(files)} {group}: least, median, most")
            for name in results[0]:
                values = [result[name] for result in results]
                low, middle, high = min(values), statistics.median(values), max(values)
                print(f"  {name}: {low:.2f}, {middle:.2f}, {high:.2f}")


if __name__ == "__main__":
    main()
