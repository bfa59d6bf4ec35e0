#!/usr/bin/env python3
"""Turn a real drum performance into 'bad playing'. Standard library only, seeded.

  spoil.py IN.mid OUTDIR [--seed N] [--kinds poisson,mash] [--fit] [--keep-chords]

Writes OUTDIR/<stem>.<kind>.mid. Each output has the source's strokes and velocities, in new times:
  poisson  uniformly random times over the source's span
  jitter   every stroke moved by a Gaussian of 60 ms
  drift    log-tempo random walk, 8 % per sqrt(second), held within x0.67..x1.5
  mash     two unrelated hands on two pads, 8-14 Hz together, gaps varying by about 25 %
  novice   quarter notes at 80-130 bpm with 25 ms jitter, one pad (should count as decent)
  beginner quarter notes with no pulse to hold on to: each gap is off by 8 % (should beat random)
  buzz     stuck sensor, exactly 25 Hz, one pad (should not win)
With the stroke count fixed, mash and buzz come out shorter than the source, novice and beginner longer; --fit
keeps the source's duration for these instead (velocities are cycled or cut).
--keep-chords moves strokes within 30 ms of each other as one (poisson, jitter), so that a heuristic cannot
win just by noticing limbs that land together.
Outputs carry the source's tempo and metre, except novice, which carries its own tempo (first beat at 0).
Only note-ons survive: CC4, aftertouch and the rest are dropped.
"""

import argparse
import itertools
import math
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from takes import Stroke, Take, read, write

KINDS = ("poisson", "jitter", "drift", "mash", "novice", "beginner", "buzz")
JITTER_S = 0.060
DRIFT = 0.08
WOBBLE = 0.25


def _chords(strokes: list[Stroke], within_s: float) -> list[list[Stroke]]:
    chords: list[list[Stroke]] = []
    for stroke in strokes:
        if chords and stroke.t - chords[-1][0].t < within_s:
            chords[-1].append(stroke)
        else:
            chords.append([stroke])
    return chords


def _drifting(strokes: list[Stroke], chance: random.Random) -> Iterator[Stroke]:
    walk, t, before, limit = 0.0, strokes[0].t, strokes[0].t, math.log(1.5)
    for stroke in strokes:
        gap, before = stroke.t - before, stroke.t
        walk += chance.gauss(0, DRIFT * math.sqrt(gap))
        while abs(walk) > limit:
            walk = math.copysign(2 * limit, walk) - walk
        t += gap * math.exp(walk)
        yield stroke._replace(t=t)


def _mashing(start: float, chance: random.Random) -> Iterator[tuple[float, int]]:
    gap = 2 / chance.uniform(8, 14)
    gaps = [gap * 0.93, gap * 1.08]  # one hand is the quicker
    due = [start, start + gap / 2]
    while True:
        hand = due.index(min(due))
        yield due[hand], (38, 48)[hand]
        due[hand] += gaps[hand] * chance.lognormvariate(-(WOBBLE**2) / 2, WOBBLE)


def spoil(take: Take, kind: str, seed: int = 0, fit: bool = False, keep_chords: bool = False) -> Take:
    chance = random.Random(f"{seed}/{kind}/{len(take.strokes)}")
    source, bpm = take.strokes, take.bpm
    if not source:
        return take
    start, end = source[0].t, source[-1].t
    out: list[Stroke] = []
    if kind in ("poisson", "jitter"):
        for chord in _chords(source, 0.030 if keep_chords else -1):
            was = chord[0].t
            t = chance.uniform(start, end) if kind == "poisson" else abs(was + chance.gauss(0, JITTER_S))
            out += [stroke._replace(t=t + stroke.t - was) for stroke in chord]
    elif kind == "drift":
        out += _drifting(source, chance)
    else:
        if kind == "mash":
            times = _mashing(start, chance)
        elif kind == "novice":
            bpm = chance.randint(80, 130)
            times = ((abs(k * 60 / bpm + chance.gauss(0, 0.025)), 38) for k in itertools.count())
        elif kind == "beginner":
            beat = 60 / chance.randint(80, 130)
            gaps = (beat * chance.gauss(1, 0.08) for _ in itertools.count())
            times = ((t, 38) for t in itertools.accumulate(gaps, initial=start))
        elif kind == "buzz":
            times = ((start + k / 25, 38) for k in itertools.count())
        else:
            raise ValueError(f"unknown kind {kind!r}")
        for stroke, (t, note) in zip(itertools.cycle(source) if fit else source, times):
            if fit and t > end:
                break
            out.append(stroke._replace(t=t, note=note))
    return Take(sorted(out, key=lambda stroke: stroke.t), bpm, take.metre)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("outdir", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kinds", default=",".join(KINDS))
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--keep-chords", action="store_true")
    args = parser.parse_args()
    try:
        take = read(args.source)
        args.outdir.mkdir(parents=True, exist_ok=True)
        for kind in args.kinds.split(","):
            spoilt = spoil(take, kind, args.seed, args.fit, args.keep_chords)
            write(args.outdir / f"{args.source.stem}.{kind}.mid", spoilt)
    except (OSError, ValueError) as error:
        sys.exit(f"{args.source}: {error}")


if __name__ == "__main__":
    main()
