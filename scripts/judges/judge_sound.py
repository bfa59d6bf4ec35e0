"""How the show sounds to a model listener, Meta's Audiobox Aesthetics. It is one model's opinion.

`enjoyment` and `quality` are its Content Enjoyment and Production Quality, from 1 to 10. It prefers music
to bare drums, so `heard` stands beside them: the share of strokes whose first 30 ms are 3 dB over the 30 before.
"""

import argparse
import json
import random
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, cycle, takewhile
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch
from audiobox_aesthetics.infer import initialize_predictor
from judge_gallery import gaps_of, recorded_gaps
from numpy.typing import NDArray
from people import performances
from takes import Stroke, Take, write

RATE = 16_000
SECONDS = 40
CLIP_S = 10
ATTACK_S = 0.03
CLIP_RMS = 0.07
Sound: TypeAlias = NDArray[np.float32]


class Scene(NamedTuple):
    name: str
    players: dict[int, list[Stroke]]
    clips_from_s: tuple[int, int]


def scenes(data: Path, chance: random.Random) -> Iterator[Scene]:
    recorded = recorded_gaps(data, "held-out")

    def visitor(kind: str) -> list[Stroke]:
        times = accumulate(cycle(gaps_of(kind, recorded, chance)), initial=1 + chance.random())
        return [Stroke(t, 9, 38, chance.randint(70, 105)) for t in takewhile(lambda t: t < SECONDS - 1, times)]

    yield Scene("nobody", {}, (10, 25))
    for station in (1, 2, 4):
        yield Scene("child", {station: visitor("child")}, (4, 16))
    yield Scene("toddler", {3: visitor("toddler")}, (4, 16))
    for kinds in (["child", "adult", "toddler", "child"], ["toddler", "child", "flailer", "adult"]):
        yield Scene("strangers", {number: visitor(kind) for number, kind in enumerate(kinds, 1)}, (8, 20))
    drummer = chance.choice([it for it in performances(data, "held-out") if it.kind == "grooves"])
    yield Scene("drummer", {2: drummer.takes[0].strokes}, (16, 26))


def sound_of(program: str, scene: Scene, seed: int, folder: Path) -> Sound:
    config, sound = folder / "config.toml", folder / "show.wav"
    config.write_text("version = 1\n")
    command = [program, "simulate", f"--seconds={SECONDS}", f"--seed={seed}", f"--config={config}", f"--sound={sound}"]
    for station, strokes in scene.players.items():
        write(folder / f"{station}.mid", Take(strokes, 100, (4, 2)))
        command.append(f"--play={station}={folder / f'{station}.mid'}")
    subprocess.run(command, check=True, capture_output=True)
    decode = ["ffmpeg", "-i", str(sound), "-ac", "1", "-ar", str(RATE), "-f", "f32le", "-"]
    return np.frombuffer(subprocess.run(decode, check=True, capture_output=True).stdout, np.float32)


def scores(model: Any, sound: Sound, from_s: int) -> dict[str, float]:
    clip = sound[from_s * RATE : (from_s + CLIP_S) * RATE]
    clip = clip * np.float32(CLIP_RMS / np.sqrt(np.mean(clip**2)))
    opinion = model.forward([{"path": torch.from_numpy(clip)[None], "sample_rate": RATE}])[0]
    return {"enjoyment": opinion["CE"], "quality": opinion["PQ"]}


def is_heard(sound: Sound, stroke: Stroke) -> bool:
    at, span = round(stroke.t * RATE), round(ATTACK_S * RATE)
    return bool(np.mean(sound[at : at + span] ** 2) >= 2 * np.mean(sound[at - span : at] ** 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data", type=Path)
    parser.add_argument("seeds", type=int, nargs="*", default=[101, 102, 103, 104, 105])
    options = parser.parse_args()
    model = initialize_predictor()
    figures: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        for seed in options.seeds:
            for number, scene in enumerate(scenes(options.data, random.Random(seed))):
                sound = sound_of(options.program, scene, 10 * seed + number, Path(folder))
                for from_s in scene.clips_from_s:
                    for name, score in scores(model, sound, from_s).items():
                        figures[scene.name][name].append(score)
                if scene.name in ("child", "toddler"):
                    figures[scene.name]["heard"] += [is_heard(sound, it) for part in scene.players.values() for it in part]
    for name, of_scene in figures.items():
        print(json.dumps({"scene": name} | {measure: round(fmean(values), 2) for measure, values in of_scene.items()}))


if __name__ == "__main__":
    main()
