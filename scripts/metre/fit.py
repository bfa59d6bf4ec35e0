"""fit.py DATA OUT COMMAND...: fits the weights by which a way to count is scored. Start it through fit.sh.

It learns from made-up playing, and from the real performances in DATA that are not held out.
"""

import subprocess
import sys
from pathlib import Path
from typing import Any

import made_up
import numpy as np
from people import performances
from scipy import optimize

MADE_UP = 900
# A real performance is heard from each of these seconds on, mostly from its start, and counts as this many made-up ones.
STARTS_S, REAL_WORTH = {"grooves": (0, 0, 0, 11, 23, 52, 90), "hands": range(0, 22, 2)}, 1.5
SHRINKAGE = 4.0
# What the command writes before the terms. See src/scoring/following/bench.rs.
HEAD, TERMS = 6, 152


def real(data: Path) -> list[made_up.Take]:
    takes = []
    for it in performances(data, "tuning"):
        if it.files[0].stem.startswith("son"):
            # Son is labelled in half notes.
            beats = list(np.interp(np.arange(0, len(it.beats) - 1, 0.5), range(len(it.beats)), it.beats))
        elif it.metre is None:
            beats = it.beats
        else:
            beats = [count * it.beats[1] for count in range(500)]
        for start in STARTS_S.get(it.kind, (0,)):
            strokes = [(s.t, s.note, s.velocity) for s in it.takes[0].strokes if start <= s.t < start + made_up.SECONDS]
            if len(strokes) > 20:
                takes.append(made_up.Take(strokes, beats, it.metre if it.metre in (3, 4) else None))
    return takes


def credit(take: made_up.Take, rows: Any) -> Any:
    """How right each count is."""
    at_s, beat_s, phase, beats = rows[0, 1], rows[:, 3], rows[:, 4], rows[:, 5]
    true = np.interp(at_s, take.beats, np.arange(len(take.beats)), np.nan, np.nan)
    near = int(np.clip(np.nan_to_num(true), 2, len(take.beats) - 3))
    ratio = beat_s / ((take.beats[near + 2] - take.beats[near - 2]) / 4)

    def meets(length: float, every: float, apart: Any) -> Any:
        return (abs(np.log(ratio / length)) < 0.08) & (abs((apart + every / 2) % every - every / 2) < 0.12)

    on_beat = meets(1, 1, phase - true)
    on_bar = meets(1, take.metre, phase - true) & (beats == take.metre) if take.metre else on_beat
    other_pace = meets(2, 1, 2 * phase - true) | meets(0.5, 0.5, phase / 2 - true)
    return np.maximum.reduce([on_bar * 1.0, on_beat * 0.03, other_pace * 0.004])


def fitted(moments: list[tuple[Any, Any, float]]) -> Any:
    """Each moment has the terms and credit of its counts, and its worth."""
    terms, credits = (np.concatenate([it[part] for it in moments]) for part in (0, 1))
    sizes, worths = np.array([len(it[1]) for it in moments]), np.array([it[2] for it in moments])
    starts = np.cumsum(sizes) - sizes

    def cost(weights: Any) -> tuple[float, Any]:
        scores = (terms @ weights.astype(np.float32)).astype(float)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        # The small constant forgives a take whose labels nobody would guess.
        right = np.add.reduceat(chances * credits, starts) + 0.002
        pulls = chances * (credits - np.repeat(right - 0.002, sizes)) * np.repeat(worths / right, sizes)
        return (SHRINKAGE * weights @ weights / 2 - worths @ np.log(right),
                SHRINKAGE * weights - pulls.astype(np.float32) @ terms)

    return optimize.minimize(cost, np.zeros(TERMS), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x


def moments_of(takes: list[made_up.Take], command: list[str]) -> list[tuple[int, Any, Any]]:
    """The take's number, the rows and their credit, at each moment at which some count is right."""
    text = "".join(" ".join(str(number) for stroke in take.strokes for number in stroke) + "\n" for take in takes)
    written = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout
    rows = np.frombuffer(written, "<f4").reshape(-1, HEAD + TERMS)
    groups = np.split(rows, np.flatnonzero(np.diff(rows[:, :2], axis=0).any(axis=1)) + 1)
    credited = [(int(it[0, 0]), it, credit(takes[int(it[0, 0])], it)) for it in groups]
    return [it for it in credited if it[2].max() == 1]


def main() -> None:
    rng = np.random.default_rng(1)
    takes = [made_up.take(rng, number % 2 == 0) for number in range(2 * MADE_UP)] + real(Path(sys.argv[1]))
    moments = moments_of(takes, sys.argv[3:])
    text = "// Written by scripts/metre/fit.sh.\n[\n"
    for is_kit in (0, 1):
        weights = fitted([(rows[:, HEAD:], credits, 1 if number < 2 * MADE_UP else REAL_WORTH)
                          for number, rows, credits in moments if rows[0, 2] == is_kit])
        text += "    [\n" + "".join(f"        {' '.join(f'{it:.2f},' for it in row)}\n" for row in weights.reshape(-1, 8)) + "    ],\n"
    Path(sys.argv[2]).write_text(text + "]\n")


if __name__ == "__main__":
    main()
