"""Made-up playing on sampled and synthesised drums, with the time of every stroke."""

import numpy as np
from library import Instrument, Library
from sounds import (
    RATE,
    SECONDS,
    Random,
    Sound,
    add,
    at_full_scale,
    coloured,
    faster,
    filtered,
    gain,
    noise,
    pick,
    silence,
    spread,
    times,
)

# Its time, its instrument, and its level against a full stroke in decibels.
Stroke = tuple[float, str, float]

# How far each part of a kit usually lies under the snare, in decibels.
BALANCE = {"kick": -1, "snare": 0, "tom": -2, "hat": -12, "open": -11, "ride": -12, "crash": -7, "small": -7}
SKIN_MODES = np.array([1, 1.59, 2.14, 2.3, 2.65, 2.92, 3.16, 3.5, 3.6, 4.06, 4.6, 5.4])


def skin(rng: Random, hz: float) -> Instrument:
    """A round skin, from a frame drum to a great taiko, under a hand, a stick or a soft beater."""
    ring_s, modes = spread(rng, 0.03, 0.25) * (150 / hz) ** 0.5, SKIN_MODES[: rng.integers(1, 13)]
    t, slap, slap_s = times(min(2.5, 7 * ring_s)), spread(rng, 0.005, 1) * (rng.random() < 0.9), spread(rng, 0.003, 0.03)
    dull_hz, swell_s, bend = spread(rng, 700, 20_000), spread(rng, 0.0002, 0.008), rng.uniform(0, 0.2)
    ratios, levels = modes * rng.normal(1, 0.04, len(modes)), modes ** -rng.uniform(0.3, 3)
    phase = (2 * np.pi * hz * (t + bend * 0.04 * (1 - np.exp(-t / 0.04)))).astype(np.float32)
    strokes = []
    for _ in range(3):
        ring = sum(np.float32(level * rng.uniform(0.4, 1)) * np.sin(phase * np.float32(ratio))
                   * np.exp(t * np.float32(-(ratio**0.7) / ring_s)) for ratio, level in zip(ratios, levels))
        click = filtered(noise(rng, len(t)) * np.exp(-t / slap_s), "low", dull_hz)
        strokes.append(at_full_scale(at_full_scale(ring * np.minimum(t / swell_s, 1)) + slap * at_full_scale(click)))
    return strokes


def metal(rng: Random) -> Instrument:
    """A stick's ping over a long wash."""
    t, ring_s, ping, ping_s = times(2.5), spread(rng, 0.1, 0.9), spread(rng, 0.2, 4), spread(rng, 0.004, 0.05)
    shape = (np.exp(-t / ring_s) + ping * np.exp(-t / ping_s)) * (1 - (t / 2.5) ** 4)
    wash = coloured(rng, filtered(noise(rng, 3 * len(t)), "high", spread(rng, 100, 4000)), 4)
    return [at_full_scale(part * shape) for part in wash.reshape(3, -1)]


def tuned(rng: Random, instrument: Instrument, speed: float) -> Instrument:
    """At another pitch and colour, and perhaps damped. No two strokes are quite alike."""
    layers = [instrument[int(it)] for it in np.linspace(0, len(instrument) - 0.01, 4)]
    damping_s, colour = spread(rng, 0.05, 1) if rng.random() < 0.25 else 99, rng.integers(1 << 30)
    strokes = [faster(layer[: 3 * RATE], speed * rng.normal(1, 0.008)) for layer in layers]
    faded = [it * np.exp(-np.arange(len(it), dtype=np.float32) / RATE / damping_s)
             * np.minimum(np.linspace(8, 0, len(it), dtype=np.float32), 1) for it in strokes]
    return [at_full_scale(coloured(np.random.default_rng(colour), it, 2.5)) for it in faded]


def kit(rng: Random, library: Library, real_share: float = 0.9) -> dict[str, Instrument]:
    is_real = rng.random() < real_share
    own = pick(rng, [parts for parts, real in library.kits if real == is_real and "snare" in parts])
    chosen = {}
    for part in BALANCE:
        instrument = pick(rng, own[part] if part in own and rng.random() < 0.7 else library.all(part))
        if part == "ride" and rng.random() < 0.12:
            instrument = metal(rng)
        if part == "ride" and rng.random() < 0.5:
            # A light tip on a thin cymbal, whose wash outweighs its ping.
            ping, ping_s = rng.uniform(0.3, 0.8), spread(rng, 0.02, 0.3)
            instrument = [it * (1 - ping * np.exp(-np.arange(len(it), dtype=np.float32) / RATE / ping_s)) for it in instrument]
        chosen[part] = tuned(rng, instrument, spread(rng, 0.75, 1.3))
    return chosen


def groove(rng: Random) -> list[Stroke]:
    """A bar that repeats, with ghost notes, fills and crashes."""
    steps, is_jazz = pick(rng, [4, 4, 3]), rng.random() < 0.25
    steps = 3 if is_jazz else steps
    step_s = max(0.07, 60 / spread(rng, 65, 200) / steps)
    cymbal = "ride" if is_jazz else pick(rng, ["hat", "hat", "hat", "open", "open", "ride", "ride", "ride", "crash", "tom", "small"])
    ticks = pick(rng, [(0,), (0, 2), (0, 2), (0, 2), (0, 1, 2, 3), (0, 2, 3)])
    levels = {part: level + rng.normal(0, 4.5) for part, level in BALANCE.items()}
    if is_jazz:
        levels["ride"] += rng.uniform(0, 12)
    # A cymbal that is played on and on builds up a wash, over which each stroke shows little.
    washes = cymbal in ("ride", "crash", "open") and rng.random() < 0.35
    bar = 4 * steps
    kicks = (rng.random(bar) < pick(rng, [0.05, 0.15, 0.3, 0.3, 0.9])) | (np.arange(bar) == 0)
    ghosts, looseness_s, weak_db = pick(rng, [0, 0, 0.1, 0.2, 0.4]), spread(rng, 0.002, 0.011), rng.uniform(0, 9)
    strokes, time, filling, flams = [], rng.uniform(0, 1), 0, pick(rng, [0, 0, 0.05, 0.1, 0.4])
    for step in range(int(SECONDS / step_s)):
        played, beat = [], step % bar // steps
        if filling == 0 and step % steps == 0 and rng.random() < 0.06:
            filling = steps * rng.integers(1, 4) + 1
        if filling > 1:
            played.append((pick(rng, ["snare", "snare", "tom"]), -rng.uniform(0, 10)))
        elif filling == 1:
            played += [("crash", 0.0), ("kick", 0.0)]
        else:
            if step % steps in ticks and not (is_jazz and step % steps == 2 and beat % 2 == 0):
                opens = cymbal == "hat" and rng.random() < 0.05
                played.append(("open" if opens else cymbal, -weak_db * (step % steps > 0)))
            if kicks[step % bar] != (rng.random() < 0.05):
                played.append(("kick", -12.0 * is_jazz))
            if step % steps == 0 and beat % 2:
                played.append(("hat" if is_jazz else "snare", 0.0))
            elif rng.random() < ghosts:
                played.append(("snare", -rng.uniform(8, 26)))
        if washes and step % bar == 0:
            played.append((pick(rng, ["crash", "ride"]), rng.uniform(0, 8)))
        for part, level in played:
            at = time + rng.normal(0, looseness_s)
            strokes.append((at, part, levels[part] + level + rng.normal(0, 1.8)))
            if part in ("snare", "tom") and rng.random() < flams:
                strokes.append((at + spread(rng, 0.025, 0.08), part, levels[part] + level + rng.normal(1, 4)))
        filling, time = max(0, filling - 1), time + step_s
    return strokes


def hand_drums(rng: Random, library: Library) -> dict[str, Instrument]:
    """One to three sounds of one player's drum. A large drum is often a smaller one, slowed down."""
    kind, hz = rng.random(), spread(rng, 48, 420)
    if kind < 0.27:
        return {str(it): skin(rng, hz * 1.3**it) for it in range(rng.integers(1, 3))}
    if kind < 0.3:
        return {"0": metal(rng)}
    part = "hand" if kind < 0.68 else pick(rng, ["tom", "tom", "tom", "kick", "snare", "small", "ride"])
    speed = spread(rng, 0.4, 1.1) if part == "tom" else spread(rng, 0.65, 1.3)
    return {str(it): tuned(rng, pick(rng, library.all(part)), speed) for it in range(rng.integers(1, 4))}


def by_hand(rng: Random, names: list[str]) -> list[Stroke]:
    """From a child's lone strokes to a percussionist's rolls and flams."""
    gap_s, wander, range_db = spread(rng, 0.07, 0.9), spread(rng, 0.02, 0.4), pick(rng, [3, 8, 15, 15, 15, 24])
    gaps = pick(rng, [(1,), (1, 1, 2), (1, 2, 2, 3), (1, 1, 1, 2, 4)])
    strokes, time = [], max(0, rng.uniform(-0.02, 0.05)) if rng.random() < 0.4 else spread(rng, 0.1, 5)
    while time < SECONDS:
        strokes.append((time, pick(rng, names), -rng.uniform(0, range_db)))
        time += max(0.05, gap_s * pick(rng, gaps) * np.exp(rng.normal(0, wander)))
        if rng.random() < 0.04:
            time = strokes[-1][0] + rng.uniform(0.04, 0.09) if rng.random() < 0.7 else time + rng.uniform(0.5, 3)
    return strokes


def perform(rng: Random, strokes: list[Stroke], instruments: dict[str, Instrument]) -> Sound:
    sound = silence()
    loudest = {name: max((it[2] for it in strokes if it[1] == name), default=0) for name in instruments}
    strokes = sorted(strokes)
    for index, (time, name, level_db) in enumerate(strokes):
        layers = instruments[name]
        layer = layers[int(np.clip(len(layers) + (level_db - loudest[name]) / 5 + rng.normal(0, 1), 0, len(layers) - 1))]
        # A hi-hat that closes stops its own ring.
        closed = next((it[0] for it in strokes[index:] if it[1] == "hat"), None) if name == "open" else None
        if closed is not None:
            layer = layer * np.clip(1 - (np.arange(len(layer), dtype=np.float32) / RATE - closed + time) / 0.03, 0, 1)
        add(sound, layer, time, gain(level_db))
    return sound
