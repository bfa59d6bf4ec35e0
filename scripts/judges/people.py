"""Real performances with their true beats, and the third of them that is kept out of tuning."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from takes import Take, read

PARTS = ("all", "tuning", "held-out")


class Performance(NamedTuple):
    kind: str
    files: list[Path]
    takes: list[Take]
    beats: list[float]
    # Beats in a bar, where the first of `beats` is known to be a downbeat.
    metre: int | None


def _all(data: Path) -> Iterator[Performance]:
    with open(data / "people/index.csv") as index:
        for row in csv.DictReader(index):
            files = [data / "people" / name for name in row["files"].split()]
            takes, labels = [read(file) for file in files], files[0].with_suffix(".beats")
            if labels.exists():
                beats = [float(word) for word in labels.read_text().split()]
            else:
                beats = [stroke.t for stroke in takes[0].strokes]
            yield Performance(row["kind"], files, takes, beats, None)
    for file in sorted((data / "grooves").glob("*.mid")):
        take = read(file)
        clicks = [count * 60 / take.bpm for count in range(int(take.bpm))]
        yield Performance("grooves", [file], [take], clicks, take.metre[0])


def performances(data: Path, part: str) -> Iterator[Performance]:
    """Of each kind, every third one is held out."""
    seen: Counter[str] = Counter()
    for performance in _all(data):
        seen[performance.kind] += 1
        if part == "all" or (part == "held-out") == (seen[performance.kind] % 3 == 0):
            yield performance
