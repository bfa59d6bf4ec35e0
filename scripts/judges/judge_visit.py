"""How soon real drummers, pairs and children earn the finale, and how far flailers get."""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from people import PARTS, Performance, performances
from takes import Stroke, Take, write

SECONDS = 110
FLAILING_SECONDS = 900
# Times need neither birds nor people.
BARE = "crowd.people = 0\nflock = { birds = 1, max_birds = 1 }\nfinale.birds = 0\n"


def kept_up(performance: Performance) -> Take:
    """The performance over and over: whole bars of a groove, or a child's strokes one beat apart."""
    take = performance.takes[0]
    times = [stroke.t for stroke in take.strokes]
    if performance.metre:
        bar = performance.metre * 60 / take.bpm
        length = times[-1] // bar * bar
        once = [stroke for stroke in take.strokes if stroke.t < length - 0.04]
    else:
        length = times[-1] - times[0] + statistics.median(b - a for a, b in pairwise(times))
        once = take.strokes
    laps = range(int(SECONDS / length) + 1)
    return take._replace(strokes=[stroke._replace(t=stroke.t + lap * length) for lap in laps for stroke in once])


def flailing(shortest: float, longest: float) -> Take:
    chance, t, strokes = random.Random(longest), 0.0, []
    while t < FLAILING_SECONDS:
        t += chance.uniform(shortest, longest)
        strokes.append(Stroke(t, 9, 38, chance.randint(40, 120)))
    return Take(strokes, 120, (4, 2))


def in_bursts(seed: int) -> Take:
    """Pauses make the guide call, and luck answers it."""
    chance, t, strokes = random.Random(seed), 0.0, []
    while t < FLAILING_SECONDS:
        t += chance.uniform(4, 10)
        for _ in range(chance.randint(3, 7)):
            t += chance.uniform(0.1, 0.9)
            strokes.append(Stroke(t, 9, 38, chance.randint(40, 120)))
    return Take(strokes, 120, (4, 2))


def visit(program: str, take: Take, players: int, seconds: int, settings: str = "") -> tuple[float, float]:
    """When the finale begins, or 999, and the most blossom."""
    with tempfile.TemporaryDirectory() as folder:
        config, file = Path(folder, "bare.toml"), Path(folder, "take.mid")
        config.write_text(BARE + settings)
        write(file, take)
        plays = [f"--play={2 + player}={file}" for player in range(players)]
        command = [program, "simulate", f"--config={config}", f"--seconds={seconds}", "--trace=-", *plays]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    events = [json.loads(line) for line in lines]
    begins = (event["t"] for event in events if event["event"] == "finale")
    return next(begins, 999), max(event.get("blossom", 0) for event in events)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=PARTS, default="held-out")
    options = parser.parse_args()
    figures: defaultdict[str, list[float]] = defaultdict(list)
    for performance in performances(options.data, options.part):
        if performance.kind == "children":
            figures["children"].append(visit(options.program, kept_up(performance), 1, SECONDS)[0])
        elif performance.kind == "grooves":
            alone, pair = (visit(options.program, kept_up(performance), players, 100)[0] for players in (1, 2))
            figures["drummers"].append(alone)
            figures["pairs"].append(pair)
            figures["pairs over one"].append(pair / alone)
    for gaps in [(0.03, 0.2), (0.05, 0.5), (0.1, 0.7), (0.2, 0.9), (0.05, 1.8)]:
        figures["flailers' blossom"].append(visit(options.program, flailing(*gaps), 1, FLAILING_SECONDS)[1])
    for seed in range(3):
        figures["flailers' blossom, in bursts"].append(visit(options.program, in_bursts(seed), 1, FLAILING_SECONDS)[1])
    kindest = visit(options.program, flailing(0.1, 0.7), 1, FLAILING_SECONDS, "scoring.difficulty = 0")
    figures["flailers' blossom"].append(kindest[1])
    summaries = {
        who: {"count": len(values), "least": min(values), "median": statistics.median(values), "most": max(values)}
        for who, values in figures.items()
    }
    print(json.dumps(summaries, indent=1))


if __name__ == "__main__":
    main()
