"""Well-known rhythms, as people might play them, with their true beats."""

from typing import NamedTuple

import numpy as np

KICK, SNARE, PEDAL, HAT, RIDE, CRASH, TOMS = 36, 38, 44, 42, 51, 49, (43, 45, 48)
SECONDS = 30


class Take(NamedTuple):
    # Time, note and velocity.
    strokes: list[tuple[float, int, int]]
    beats: list[float]
    # The first beat is a downbeat, unless this is None.
    metre: int | None


# How common it is, its tempos, places in a beat, beats in a bar, and the usual lines of kick, snare, cymbal and pedal.
# "X" is an accent, "x" a stroke, "o" a ghost note, and "?" is played by some.
GROOVES = [
    (9, (62, 150), 4, 4, "X.....?.x.?..... X..?..?.?.x..?.. X.......x.?..... X.?....?..x.....", "....X.......X...",
     "X.x. X.x. x.x. X... ..x. X.xx", ". . ....x... ..x. x..."),
    (4, (60, 108), 4, 4, "X.?...?.x.?..... X..?..?...x..?.. X......?x.?....?", "....X..o.o..X... .o..X..o.o.oX..o ....X.......X...",
     "Xoxo X.x. X.x.", ". . x.x."),
    (2, (105, 135), 4, 4, "X...", "....X... ....X..o", "..X. x.X. xoXo", ". x..."),
    (2, (135, 190), 2, 4, "X...xx.. X..?.x.. X...x... X.?.x.?.", "..X...X. ..Xo..X?", "Xx X.", ". ..x."),
    (1, (88, 130), 4, 4, "X...x...", "ooXo ..X. o.Xo", ".", "..x."),
    (1, (60, 85), 4, 4, "....X... X...", "....X... ....X..?", "x.X. xoXo x.Xx", "."),
    (2, (80, 135), 4, 4, "X..xx..x X..x..x. ...x..x. X..x", "x..x..x...x..x.. ...x..x. x..x..x...x.x... ..x.x...x..x..x.",
     "x.x. X.xx X.x.x.xx", "..x. x... ."),
    (2, (80, 125), 4, 4, "X.....x...x.x... X..x....x..?.... X.....x.?...x..?", "XooXooXoooXoXooo .o.?X.o?.o?.X.o? ..?X..x...?.x..?",
     ". x.xx x.x.", "..x. ....x... x..."),
    (3, (95, 200), 3, 4, "?.......?... o.. x.......?..?", "..?.....?..? .....?.....? ...x..", "X..X.x x..X.x x..X.?", "...x.."),
    (2, (70, 150), 3, 4, "X....?x....? X.. X.?..?x.....", "...X.. o.oX.o .o..o.Xo..o.", "X.x X..", ". ...x.."),
    (1, (50, 85), 3, 4, "X....?x.?..? X.....", "...X..", "Xxx", "."),
    (1, (100, 130), 3, 4, "X.. X..........x X.....", "..x...x.?... ...?.x..?..x", "X.x.xx.x.x.x", "x.."),
    (1.5, (85, 175), 2, 3, "X....? X..?.. X...?.", "..X.x. ....X. ..X...", "Xx X.", ". ..x.x."),
    (0.7, (100, 180), 3, 3, "x.......?", ".....?..? ...x....?", "X..X.xx..", "...x..x.. ...x....."),
    (0.6, (60, 100), 6, 4, "X....?....?.x....?......", "......X.....", "X..x.. X.oX.o", "."),
]
# The same for one drum.
RHYTHMS = [
    (7, (50, 210), 1, 4, "x"),
    (2, (60, 185), 1, 4, "Xxxx Xxxx Xxxx Xx"),
    (0.7, (70, 135), 1, 4, "xxx. Xxx."),
    (2, (75, 170), 1, 3, "Xxx Xoo"),
    (3.5, (60, 125), 3, 4, "Xxx Xoo Xxx Xxx Xox X.x XxxX.. XxxX.x X.xXxx XxxXxxXxxX.. X.xX.xXxxX.."),
    (1, (85, 135), 3, 4, "X.x.xx.x.x.x X.xx.xX.xx.x X.x.x..x.x.. X..x.xX.xx.. Xx.Xx."),
    (6, (65, 140), 2, 4, "Xx X.x.xxx. X.xx XxX. xxx. xxx. xxxxx.x. X.xxx.x. xxx.xxx. X..xx.x. xxxxxxx. X.x.x.xx Xx.xx.x. x.xxx.xx"),
    (2, (65, 105), 2, 4, "xxX. xxx."),
    (1, (80, 150), 2, 3, "X.xxx. X.x.xx X..xx. Xxxxx. X.xxxx"),
    (2, (70, 125), 4, 4, "X.xx Xxx. Xxxx Xoxo X..xx.x. X..x..x. X..x..x...x.x... X.xx.xx. X..xX.x. XooXooXo X.x.xxx. X...x.xx"),
    # The parts of a son: clave, bongo, bell and conga.
    (2, (130, 200), 2, 4, "x..x..x...x.x... ..x.x...x..x..x. x..x...x..x.x... XoxoXoxo XoxoxoXo X.xxX.xx X.x.X.xx ooXoooXX ooXoooX."),
]


def chosen(rng: np.random.Generator, lines: str) -> str:
    line = str(rng.choice(lines.split())) * 2
    return "".join(it if it != "?" else "x" if rng.random() < 0.4 else "." for it in line)


def take(rng: np.random.Generator, is_kit: bool) -> Take:
    table = GROOVES if is_kit else RHYTHMS
    shares = np.array([it[0] for it in table])
    _, tempos, places, beats, *lines = table[rng.choice(len(table), p=shares / shares.sum())]
    notes = (KICK, SNARE, HAT if rng.random() < 0.6 else RIDE, PEDAL) if is_kit else (SNARE,)
    parts = [(note, chosen(rng, line), rng.uniform(0.55, 1.1)) for note, line in zip(notes, lines)]
    # Some grooves are played on one drum.
    is_merged = is_kit and rng.random() < 0.1
    beat_s, bar = 60 / np.exp(rng.uniform(*np.log(tempos))), places * beats
    looseness_s, freedom = rng.uniform(0.004, 0.013 if places > 1 else 0.025), rng.choice([0, 0.02, 0.05, 0.12]) * (places > 1)
    forces = {"X": 105, "x": rng.uniform(55, 95 if is_kit or places > 1 else 78), "o": rng.uniform(28, 55)}
    wobble = rng.uniform(0.04, 0.16)
    # Keys and game drums tell no force.
    is_flat = not is_kit and rng.random() < 0.25
    strokes, start = [], 0 if rng.random() < 0.5 else rng.integers(2 * bar)
    for place in range(start, start + int(SECONDS / beat_s * places)):
        if place % bar == 0 or place == start:
            fill_from = bar - places * rng.integers(1, 3) if is_kit and rng.random() < (0.6 if place == start > 0 else 0.15) else bar
        played = [(note, line[place % len(line)], level) for note, line, level in parts]
        played = [(note, mark if rng.random() > freedom else "." if mark != "." else str(rng.choice(list("xo.."))), level)
                  for note, mark, level in played]
        if place % bar >= fill_from:
            played = [(int(rng.choice([SNARE, *TOMS])), str(rng.choice(list("Xxx."))), 0.9)]
        if is_kit and place % (4 * bar) == 0 and rng.random() < 0.3:
            played.append((CRASH, "X", 1.0))
        time = 1 + place * beat_s / places + rng.normal(0, looseness_s)
        strokes += [(time + rng.normal(0, 0.005) * is_kit, SNARE if is_merged else note,
                     90 if is_flat else int(np.clip(forces[mark] * level * np.exp(rng.normal(0, wobble)), 12, 127)))
                    for note, mark, level in played if mark != "."]
    if is_flat and "." not in parts[0][1]:
        return take(rng, is_kit)
    has_bar = any(len(set(line)) > 1 for _, line, _ in parts) or start == 0
    return Take(sorted(strokes), [1 + it * beat_s for it in range(250)], beats if has_bar else None)
