"""What is done to any sound: its level, colour, speed and room."""

from typing import Any, TypeAlias

import numpy as np
from scipy import fft, signal

Sound = Any
Random: TypeAlias = np.random.Generator

RATE = 44_100
SECONDS = 12
LENGTH = SECONDS * RATE


def gain(decibels: Any) -> Any:
    return 10 ** (decibels / 20)


def spread(rng: Random, low: float, high: float) -> float:
    """A number between two others, each ratio as likely as the next."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def pick(rng: Random, choices: Any) -> Any:
    return choices[rng.integers(len(choices))]


def silence() -> Sound:
    return np.zeros(LENGTH, np.float32)


def noise(rng: Random, length: int) -> Sound:
    return rng.standard_normal(length, np.float32)


def times(seconds: float) -> Sound:
    return np.arange(max(2, int(seconds * RATE)), dtype=np.float32) / RATE


def at_level(sound: Sound, dbfs: float) -> Sound:
    return sound * np.float32(gain(dbfs) / (np.sqrt(np.mean(sound**2)) + 1e-12))


def at_full_scale(sound: Sound) -> Sound:
    return (sound / (abs(sound).max() + 1e-12)).astype(np.float32)


def add(onto: Sound, sound: Sound, seconds: float, level: float = 1.0) -> None:
    rest = onto[max(0, int(seconds * RATE)) :][: len(sound)]
    rest += sound[: len(rest)] * np.float32(level)


def faster(sound: Sound, speed: float) -> Sound:
    return np.interp(np.arange(0, len(sound) - 1, speed), np.arange(len(sound)), sound).astype(np.float32)


def filtered(sound: Sound, kind: str, hz: Any, order: int = 1) -> Sound:
    return signal.lfilter(*signal.butter(order, hz, kind, fs=RATE), sound).astype(np.float32)


def coloured(rng: Random, sound: Sound, depth_db: float) -> Sound:
    """Through a random equaliser of minimum phase, so that nothing rings before an attack."""
    size = 1024
    places = np.log(fft.rfftfreq(size, 1 / RATE) + 60)
    knots = rng.normal(0, depth_db, 8) + rng.normal(0, depth_db) * np.linspace(-1.2, 1.2, 8)
    curve = np.interp(places, np.linspace(places[0], places[-1], 8), knots)
    cepstrum = fft.irfft(np.log(gain(curve))) * np.r_[1, np.full(size // 2 - 1, 2), 1, np.zeros(size // 2 - 1)]
    return through(sound, fft.irfft(np.exp(fft.rfft(cepstrum)))[: size // 2])


def through(sound: Sound, response: Sound) -> Sound:
    return signal.oaconvolve(sound, response.astype(np.float32))[: len(sound)]


def in_a_room(rng: Random, sound: Sound, wet_db: float, longest_s: float = 2.8) -> Sound:
    """Some early reflections, and a tail whose treble dies first."""
    seconds = spread(rng, 0.25, longest_s)
    t = times(0.8 * seconds)
    bright = noise(rng, len(t))
    dull = filtered(bright, "low", spread(rng, 1000, 5000))
    tail = dull * gain(-60 * t / seconds) + (bright - dull) * gain(-60 * t / seconds / rng.uniform(0.3, 0.8))
    wait_s = spread(rng, 0.003, 0.035)
    tail *= np.clip((t - wait_s) / spread(rng, 0.002, 0.04), 0, 1)
    early = np.zeros_like(tail)
    count = rng.integers(2, 14)
    early[(rng.uniform(0.002, 0.03 + 2 * wait_s, count) * RATE).astype(int)] = rng.normal(0, 1, count)
    early = filtered(early, "low", spread(rng, 2000, 12_000))
    response = tail / np.linalg.norm(tail) + early / np.linalg.norm(early) * rng.uniform(0, 0.7)
    response *= gain(wet_db) / np.linalg.norm(response)
    response[0] = 1
    return through(sound, response)


def fluttering(rng: Random, sound: Sound) -> tuple[Sound, Any]:
    """Between two bare walls. Also gives the delays of the echoes."""
    delays_s = spread(rng, 0.06, 0.25) * np.arange(1, 7)
    echo, both = filtered(sound, "low", spread(rng, 2500, 8000)), sound.copy()
    first_db, fall_db = rng.uniform(-20, -11), rng.uniform(2.5, 6)
    for number, delay_s in enumerate(delays_s):
        add(both, echo, delay_s, gain(first_db - number * fall_db))
    return both, delays_s


def band_limited(rng: Random, sound: Sound) -> Sound:
    """As a lossy format or a lower sample rate leaves it."""
    sections = signal.ellip(10, 0.5, 80, spread(rng, 7000, 16_000), fs=RATE, output="sos")
    return signal.sosfilt(sections, sound + 1e-12).astype(np.float32)


def compressed(rng: Random, sound: Sound) -> Sound:
    """As a mixing desk leaves it: peaks held down, and what rings on brought up."""
    step = 64
    peaks = abs(sound[: len(sound) // step * step]).reshape(-1, step).max(axis=1)
    keep = np.exp(-step / RATE / spread(rng, 0.02, 0.2))
    level = signal.lfilter([1 - keep], [1, -keep], peaks)
    over = np.maximum(level / (level.max() * gain(-rng.uniform(6, 22)) + 1e-12), 1)
    gains = np.interp(np.arange(len(sound)), np.arange(len(over)) * step, over ** -rng.uniform(0.3, 0.8))
    return (sound * gains).astype(np.float32)


def clipped(rng: Random, sound: Sound) -> Sound:
    return np.tanh(at_full_scale(sound) * np.float32(spread(rng, 1, 5)))
