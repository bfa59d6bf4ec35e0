"""What each kind of visitor gets in a quiet, an ordinary and a crowded gallery.

Strangers come to the drums one after another, and stay a median of 45 s. Nobody reacts to the show, so
this is the least that they would get. The stay and the mix of visitors are assumptions.
"""

import argparse
import json
import math
import random
import subprocess
import tempfile
from bisect import bisect
from collections import defaultdict
from itertools import accumulate, cycle, pairwise, takewhile
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from people import PARTS, performances
from takes import Stroke, Take, write

# The stations in use, the mean wait for the next visitor at each in seconds, and how much longer it is watched.
GALLERIES = {"quiet": ([2], 120, 4), "ordinary": ([1, 2, 3, 4], 150, 2), "crowded": ([1, 2, 3, 4], 15, 1)}
MIX = {"child": 28, "adult": 17, "toddler": 15, "curious": 18, "slow": 8, "flailer": 14}
RECORDED = {"children": "child", "own-tempo": "adult"}
CONFIG = "crowd.people = 0\nfinale.birds = 200\n"
Recordings = dict[str, list[list[float]]]
Event = dict[str, Any]


class Visitor(NamedTuple):
    station: int
    kind: str
    times: list[float]


def recorded_gaps(data: Path, part: str) -> Recordings:
    found: Recordings = defaultdict(list)
    for performance in performances(data, part):
        if performance.kind in RECORDED:
            found[RECORDED[performance.kind]].append([b.t - a.t for a, b in pairwise(performance.takes[0].strokes)])
    return found


def gaps_of(kind: str, recorded: Recordings, chance: random.Random) -> list[float]:
    if kind in recorded:
        pace = chance.uniform(0.85, 1.15)
        return [gap * pace for gap in chance.choice(recorded[kind])]
    if kind == "flailer":
        return [chance.expovariate(6) for _ in range(2000)]
    if kind == "slow":
        pace = chance.uniform(2.4, 3.2)
        return [pace * chance.gauss(1, 0.08) for _ in range(120)]
    pause = (1, 3) if kind == "toddler" else (5, 8)
    gaps: list[float] = []
    for _ in range(120):
        gaps += [max(0.15, chance.gauss(0.4, 0.07)) for _ in range(chance.randint(2, 6))]
        gaps.append(chance.uniform(*pause))
    return gaps


def visitors(gallery: str, seconds: float, recorded: Recordings, chance: random.Random) -> list[Visitor]:
    stations, wait, _ = GALLERIES[gallery]
    found = []
    for station in stations:
        t = 1 + chance.expovariate(1 / wait)
        while t < seconds - 250:
            kind = chance.choices(list(MIX), list(MIX.values()))[0]
            until = t + min(240, max(12, chance.lognormvariate(math.log(45), 0.6)))
            times = accumulate(cycle(gaps_of(kind, recorded, chance)), initial=t)
            found.append(Visitor(station, kind, list(takewhile(until.__gt__, times))))
            t = until + 10 + chance.expovariate(1 / wait)
    return found


def trace(program: str, people: list[Visitor], seconds: float, folder: Path, chance: random.Random) -> list[Event]:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.toml").write_text(CONFIG)
    command = [program, "simulate", f"--seconds={seconds}", f"--config={folder / 'config.toml'}", "--trace=-"]
    for station in sorted({visitor.station for visitor in people}):
        times = (t for visitor in people if visitor.station == station for t in visitor.times)
        file = folder / f"{station}.mid"
        write(file, Take([Stroke(t, 9, 38, chance.randint(70, 105)) for t in times], 100, (4, 2)))
        command.append(f"--play={station}={file}")
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    return [json.loads(line) for line in lines]


def judge(people: list[Visitor], events: list[Event], seconds: float) -> dict[str, Any]:
    def when(event: str, **fields: object) -> list[float]:
        return [it["t"] for it in events if it["event"] == event and fields.items() <= it.items()]

    status = [event for event in events if event["event"] == "status"]
    clock, begins, ends = when("status"), when("finale", step="begins"), when("finale", step="ends")
    calls, hatches = ({station: when(event, station=station) for station in range(1, 5)} for event in ("call", "hatch"))
    got: dict[str, defaultdict[str, list[bool]]] = {kind: defaultdict(list) for kind in MIX}
    most_hatches = 0
    for station, kind, times in people:
        first, last = times[0], times[-1]
        hers = [t for t in hatches[station] if first <= t <= last + 8]
        most_hatches = max(most_hatches, len(hers))
        if last - first >= 20:
            early = status[bisect(clock, first) : bisect(clock, first + 20)]
            got[kind]["flock"].append(any(it["circling"][station - 1] >= 20 for it in early))
        if last - first >= 35:
            got[kind]["own_bird"].append(any(t <= first + 35 for t in hers))
        got[kind]["answered"].append(any(first <= t <= last + 3 for t in calls[station]))
        got[kind]["finale"].append(any(first <= t <= last + 2 for t in begins))
    shares = {kind: {name: round(fmean(had), 2) for name, had in of.items()} for kind, of in got.items()}
    return {
        "visitors": len(people),
        "in_finales": round(sum(end - begin for begin, end in zip(begins, ends, strict=False)) / seconds, 2),
        "games_an_hour": round(len(when("game", step="begins")) * 3600 / seconds, 1),
        "most_hatches": most_hatches,
        **shares,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=PARTS, default="held-out")
    parser.add_argument("--galleries", nargs="+", choices=GALLERIES, default=list(GALLERIES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=int, default=60, help="of the crowded gallery; the others are watched longer")
    parser.add_argument("--keep", type=Path, help="a folder for the strokes, to film or listen to with --play")
    options = parser.parse_args()
    recorded = recorded_gaps(options.data, options.part)
    for gallery in options.galleries:
        chance = random.Random(options.seed)
        seconds = 60 * options.minutes * GALLERIES[gallery][2]
        people = visitors(gallery, seconds, recorded, chance)
        with tempfile.TemporaryDirectory() as scratch:
            events = trace(options.program, people, seconds, (options.keep or Path(scratch)) / gallery, chance)
        print(json.dumps({"gallery": gallery, **judge(people, events, seconds)}), flush=True)


if __name__ == "__main__":
    main()
