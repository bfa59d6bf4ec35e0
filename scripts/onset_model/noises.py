"""All that a microphone hears in a gallery and must not count."""

import drums
import numpy as np
from library import Library
from sounds import (
    LENGTH,
    RATE,
    SECONDS,
    Random,
    Sound,
    add,
    at_full_scale,
    at_level,
    clipped,
    coloured,
    compressed,
    faster,
    filtered,
    gain,
    in_a_room,
    noise,
    pick,
    silence,
    spread,
    times,
)


def hiss(rng: Random) -> Sound:
    sound = noise(rng, LENGTH)
    return sound if rng.random() < 0.3 else coloured(rng, filtered(sound, "low", spread(rng, 40, 4000)), 4)


def in_turn(rng: Random, sounds: list[Sound], pause_s: float) -> Sound:
    sound, time, speed = silence(), rng.uniform(0, pause_s), spread(rng, 0.85, 1.35)
    while time < SECONDS:
        phrase = at_level(faster(pick(rng, sounds), speed), rng.normal(0, 2))
        phrase *= np.minimum(np.minimum(np.arange(len(phrase)), np.arange(len(phrase))[::-1]) / 900, 1)
        add(sound, phrase, time)
        time += len(phrase) / RATE * 0.9 + rng.uniform(0, pause_s)
    return sound


def voice(rng: Random, library: Library) -> Sound:
    sounds = pick(rng, library.voices) if rng.random() < 0.9 else library.cries
    sound = coloured(rng, in_turn(rng, sounds, pick(rng, [0.02, 0.1, 0.4, 1.5])), 3)
    return in_a_room(rng, sound, rng.uniform(-30, -3), 1.2)


def clatter(rng: Random, per_second: float) -> Sound:
    """Cups, cutlery and chairs, no two alike."""
    sound = silence()
    for _ in range(rng.poisson(per_second * SECONDS)):
        ring_s, lowest_hz = spread(rng, 0.004, 0.09), spread(rng, 800, 4000)
        t = times(6 * ring_s)
        ring = sum(rng.random() * np.sin(t * np.float32(2 * np.pi * spread(rng, lowest_hz, 16_000)))
                   for _ in range(rng.integers(2, 10)))
        knock = filtered(noise(rng, len(t)), "low", spread(rng, 300, 9000)) * np.exp(-t / 0.005)
        clink = at_full_scale(ring * np.exp(-t / ring_s)) * rng.random() + at_full_scale(knock) * rng.random() ** 2
        add(sound, clink, rng.uniform(0, SECONDS), gain(rng.normal(0, 5)))
    return sound


def babble(rng: Random, library: Library) -> Sound:
    talk = sum(in_turn(rng, pick(rng, library.voices), 0.3) * np.float32(gain(rng.normal(0, 2))) for _ in range(3))
    crowd = sum(np.roll(talk, rng.integers(LENGTH)) for _ in range(rng.integers(1, 6)))
    sound = at_level(crowd, 0) + at_level(hiss(rng), rng.uniform(-30, -5))
    sound = in_a_room(rng, filtered(sound, "low", spread(rng, 1000, 12_000)), rng.uniform(-3, 10), 1.8)
    if rng.random() < 0.8:
        near = in_a_room(rng, clatter(rng, spread(rng, 1, 8)), rng.uniform(-10, 5), 1.0)
        sound = at_level(sound, 0) + at_level(near, rng.uniform(-24, -7))
    return coloured(rng, sound, 3)


def cheering(rng: Random, library: Library) -> Sound:
    sound = at_level(in_turn(rng, library.crowds + library.drones * (rng.random() < 0.3), 0.01), 0)
    sound += at_level(in_turn(rng, library.cries, 0.5), rng.uniform(-20, 0))
    if rng.random() < 0.5:
        claps = (rng.random(LENGTH) < spread(rng, 50, 500) / RATE) * gain(rng.normal(0, 4, LENGTH))
        sound += at_level(in_a_room(rng, claps.astype(np.float32), 15, 0.4), rng.uniform(-10, 5))
    return coloured(rng, in_a_room(rng, sound, rng.uniform(-8, 8)), 3)


def tone(rng: Random, hz: float, seconds: float, slope: float) -> Sound:
    """A wave whose harmonics fall with their number to the power of `slope`."""
    harmonics = np.arange(1, min(200, max(2, int(18_000 / hz))), pick(rng, [1, 2]))[: int(spread(rng, 1, 200))]
    turn = np.arange(2048) * 2 * np.pi / 2048
    table = (np.sin(np.outer(turn, harmonics)) @ (1.0 / harmonics**slope)).astype(np.float32)
    return at_full_scale(table[((np.arange(len(times(seconds))) * hz / RATE + rng.random()) * 2048).astype(int) % 2048])


def whines(rng: Random) -> Sound:
    """Hums, buzzers, beeps and fans, switched on and off."""
    sound, time, is_same = silence(), rng.uniform(0, 1) * (rng.random() < 0.7), rng.random() < 0.5
    seed = rng.integers(1 << 30)
    while time < SECONDS:
        own, seconds = np.random.default_rng(seed) if is_same else rng, spread(rng, 0.15, 1.5)
        hz, slope, is_fan = spread(own, 50, pick(own, [2000, 12_000])), own.uniform(0.3, 2), own.random() < 0.05
        add(sound, noise(rng, int(seconds * RATE)) if is_fan else tone(own, hz, seconds, slope), time)
        time += seconds + spread(rng, 0.1, 1)
    sound = at_level(sound, 0) + at_level(hiss(rng), rng.uniform(-50, -8))
    return sound if rng.random() < 0.6 else in_a_room(rng, sound, rng.uniform(-25, -8))


def pops(rng: Random) -> Sound:
    """A loose plug, or a sound card that drops samples."""
    sound = silence()
    for _ in range(rng.integers(3, 30)):
        add(sound, np.full(int(spread(rng, 1, 16)), rng.normal(), np.float32), rng.uniform(0, SECONDS))
    return sound


def dance(rng: Random, library: Library) -> Sound:
    """A drum machine under a bass line and chords."""
    step_s, steps = 15 / rng.uniform(85, 150), range(130)
    kicks = [0, 4, 8, 12] if rng.random() < 0.6 else [0, *rng.integers(1, 16, 2)]
    parts = [("kick", kicks, 0.0), ("snare", [4, 12], rng.uniform(-9, 0)),
             ("hat", list(range(pick(rng, [0, 2]), 16, pick(rng, [1, 2, 4]))), rng.uniform(-20, -8))]
    strokes = [(step * step_s, part, level) for step in steps for part, places, level in parts if step % 16 in places]
    sound = at_level(drums.perform(rng, strokes, drums.kit(rng, library, 0.4)), 0)
    for hz, every, voices in ((spread(rng, 40, 80), pick(rng, [1, 2, 4]), 1), (spread(rng, 130, 300), pick(rng, [8, 16]), 3),
                              (spread(rng, 300, 800), pick(rng, [1, 2, 3]), 1)):
        line, seconds = silence(), every * step_s * rng.uniform(0.7, 1.2)
        wave = tone(rng, hz, 3 * seconds, rng.uniform(0.8, 2)) if rng.random() < 0.6 else pick(rng, library.notes)
        notes = [faster(wave, 2 ** (it / 12))[: int(seconds * RATE)] for it in (0, 3, 5, 7, 10)]
        notes = [it * np.minimum(np.linspace(5, 0, len(it), dtype=np.float32), 1) for it in notes]
        for step in steps[::every]:
            for _ in range(voices):
                add(line, pick(rng, notes), step * step_s)
        sound += at_level(line, rng.uniform(-9, 2))
    return clipped(rng, compressed(rng, sound))


def music(rng: Random, library: Library) -> Sound:
    """From loudspeakers somewhere in the room."""
    if rng.random() < 0.3:
        sound = dance(rng, library)
    else:
        piece = pick(rng, library.music)
        sound = np.resize(faster(piece[rng.integers(len(piece) - 16 * RATE) :][: 16 * RATE], spread(rng, 0.8, 1.25)), LENGTH)
        if rng.random() < 0.3:
            kit = at_level(drums.perform(rng, drums.groove(rng), drums.kit(rng, library, 0.7)), rng.uniform(-6, 2))
            sound = clipped(rng, compressed(rng, at_level(sound, 0) + kit))
    return coloured(rng, in_a_room(rng, sound, rng.uniform(-20, 6)), 3)
