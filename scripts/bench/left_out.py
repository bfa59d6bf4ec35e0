"""left_out.py REAL OTHER...: judges each recording of REAL by the constants that all else chooses."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import judge_onsets as judge

DETECTOR = os.environ.get("PARTS", "cargo bench --quiet --features bench --bench parts --")
# How much each condition counts in the choice, and what a false stroke a minute in noise costs.
WEIGHTS = {"clean": 1.0, "babble": 1.0, "voice": 0.2, "hall": 0.1}
FALSE_STROKE_COST = 0.0005


class Clip(NamedTuple):
    folder: Path
    condition: str
    name: str
    labels: list[float]
    seconds: float


# Under each setting, for each clip: the strokes that are right, and all that were found.
Counts = dict[str, list[tuple[int, int]]]


def prepare(folders: list[Path], scratch: str) -> list[Clip]:
    clips: list[Clip] = []

    def add(folder: Path, condition: str, name: str, sound: judge.Samples) -> None:
        judge.write_audio(Path(scratch) / f"{len(clips)}.wav", sound)
        labels = judge.read_times(folder / f"{name}.onsets")
        clips.append(Clip(folder, condition, name, labels, len(sound) / judge.RATE))

    for folder in folders:
        noises = {it.stem: judge.read_audio(it, scratch) for it in judge.audio_files(folder / "noise")}
        for name, noise in noises.items():
            add(folder, "noise", name, noise)
        for number, path in enumerate(judge.audio_files(folder)):
            drums = judge.read_audio(path, scratch)
            for condition in WEIGHTS:
                add(folder, condition, path.stem, judge.under(condition, drums, number, noises, 10, scratch))
    return clips


def detect(clips: list[Clip], scratch: str) -> Counts:
    files = [f"{scratch}/{number}.wav" for number in range(len(clips))]
    printed = subprocess.check_output([*shlex.split(DETECTOR), "onsets", *files], text=True)
    counts: Counts = {}
    for clip, line in zip(clips, printed.splitlines(), strict=True):
        for setting, times in json.loads(line).items():
            found = sorted(time for time in times if time >= judge.WARM_UP_S)
            counts.setdefault(setting, []).append((len(judge.match(clip.labels, found, 0.05)), len(found)))
    return counts


def f_measure(results: list[tuple[Clip, tuple[int, int]]]) -> float:
    return 2 * sum(right for _, (right, _) in results) / sum(len(it.labels) + found for it, (_, found) in results)


def choose(clips: list[Clip], counts: Counts, without: str) -> str:
    def merit(setting: str) -> float:
        groups: dict[tuple[Path, str], list[tuple[Clip, tuple[int, int]]]] = {}
        for clip, count in zip(clips, counts[setting], strict=True):
            if clip.name != without:
                groups.setdefault((clip.folder, clip.condition), []).append((clip, count))
        return sum(
            WEIGHTS[condition] * f_measure(results)
            if condition in WEIGHTS
            else -FALSE_STROKE_COST * sum(60 * found / it.seconds for it, (_, found) in results)
            for (_, condition), results in groups.items()
        )

    return max(counts, key=merit)


def main() -> None:
    folders = [Path(it) for it in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        clips = prepare(folders, scratch)
        counts = detect(clips, scratch)
    print("chosen on all:", choose(clips, counts, ""))
    chosen = {path.stem: choose(clips, counts, path.stem) for path in judge.audio_files(folders[0])}
    for name, setting in chosen.items():
        print(f"without {name}: {setting}")
    for condition in WEIGHTS:
        left_out = [(it, counts[chosen[it.name]][number]) for number, it in enumerate(clips)
                    if it.name in chosen and it.condition == condition]
        print(f"left out, {condition}: F={f_measure(left_out):.3f}")


if __name__ == "__main__":
    main()
