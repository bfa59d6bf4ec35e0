"""Twelve seconds at a microphone, as the network gets them and as it should answer."""

import subprocess
from typing import Any

import drums
import noises
import numpy as np
from library import Library
from scipy import signal
from sounds import (
    RATE,
    SECONDS,
    Random,
    Sound,
    at_level,
    band_limited,
    clipped,
    coloured,
    compressed,
    fluttering,
    gain,
    in_a_room,
    pick,
    silence,
    spread,
)

# As in src/onset/features.rs and network.rs.
BANDS, PER_BAND, OVERALL, AGES = 32, 13, 8, 15
FEATURE_UNIT = 3 / 126
# Every sample rate gives at least this many.
FRAMES = 3968
SHORT_FRAMES = 256
# Only the waveform tells a wall's echo from a ghost note, so there the network may say anything.
ANY_AGE = -1
# Strokes this close are one.
MERGED_S = 0.03


def in_bursts(rng: Random, strokes: list[drums.Stroke]) -> list[drums.Stroke]:
    """Visitors who walk up, strike once or a few times, and leave."""
    kept: list[drums.Stroke] = []
    time = rng.uniform(0.5, 6)
    while time < SECONDS:
        later = [it for it in sorted(strokes) if it[0] >= time and it[2] > -14]
        seconds = pick(rng, [0.03, 0.03, 0.7, 1.5])
        kept += [it for it in later if it[0] < later[0][0] + seconds]
        time = max([time, *(it[0] for it in kept)]) + spread(rng, 1.5, 6)
    return kept


def drumming(rng: Random, library: Library, is_brief: bool) -> tuple[Sound, list[float], list[float]]:
    """The sound, its strokes, and their echoes."""
    is_kit = rng.random() < (0.3 if is_brief else 0.55)
    instruments = drums.kit(rng, library) if is_kit else drums.hand_drums(rng, library)
    strokes = drums.groove(rng) if is_kit else drums.by_hand(rng, list(instruments))
    strokes = in_bursts(rng, strokes) if is_brief else [it for it in strokes if it[0] >= 0]
    sound = coloured(rng, drums.perform(rng, strokes, instruments), 2.5)
    if rng.random() < 0.85:
        sound = in_a_room(rng, sound, rng.uniform(-22, -3), 1.2 if is_kit else 2.8)
    if rng.random() < (0.4 if is_kit else 0.05):
        sound = compressed(rng, sound)
    if rng.random() < 0.12:
        sound = clipped(rng, sound)
    onsets: list[float] = []
    for time, _, _ in sorted(strokes):
        if not onsets or time - onsets[-1] > MERGED_S:
            onsets.append(time)
    if rng.random() < 0.25:
        sound = band_limited(rng, sound)
    sound, delays_s = fluttering(rng, sound) if rng.random() < 0.14 else (sound, [])
    return sound, onsets, [onset + delay_s for onset in onsets for delay_s in delays_s]


def scene(rng: Random, library: Library, is_rare: bool) -> tuple[Sound, list[float], list[float]]:
    is_brief = is_rare and rng.random() < 0.6
    has_drums = rng.random() < (0.9 if is_rare else 0.7)
    sound, onsets, echoes = drumming(rng, library, is_brief) if has_drums else (silence(), [], [])
    # Each noise, its chance beside drums and alone, and its level against the drums.
    kinds = [(silence, 0.38, 0.01, (0, 0)),
             (lambda: noises.babble(rng, library), 0.31, 0.13, (-18, -5)),
             (lambda: noises.voice(rng, library), 0.18, 0.21, (-18, -6)),
             (lambda: noises.music(rng, library), 0.06, 0.34, (-25, -9)),
             (lambda: noises.cheering(rng, library), 0.025, 0.06, (-20, -6)),
             (lambda: noises.hiss(rng), 0.025, 0.02, (-25, -5)),
             (lambda: noises.whines(rng), 0.01, 0.2, (-20, 0)),
             (lambda: noises.pops(rng), 0.01, 0.03, (-30, -5))]
    make, _, _, levels = kinds[rng.choice(len(kinds), p=[it[1] if has_drums else it[2] for it in kinds])]
    if is_rare and has_drums and not is_brief:
        make, _, _, levels = pick(rng, [kinds[1], (kinds[3][0], 0, 0, (-32, -8))])
    # A noise is set against the drums while they play.
    playing_db = 10 * np.log10(max(len({int(it / 0.3) for it in onsets}), 1) * 0.3 / SECONDS) if is_brief else 0
    sound = at_level(at_level(sound, playing_db) + at_level(make(), rng.uniform(*levels)), 0)
    if rng.random() < 0.85:
        sound += at_level(noises.hiss(rng), rng.uniform(-65, -25))
    # A recording may begin with silence, and a microphone be switched on in a noisy room.
    if rng.random() < 0.15:
        sound[: int(min([rng.uniform(0, 0.6), *onsets]) * RATE)] = 0
    return sound * np.float32(gain(rng.uniform(-52, -20))), onsets, echoes


def heard(sound: Sound, rate: int, onsets: list[float], echoes: list[float], command: list[str]) -> tuple[Any, Any]:
    """Each frame's features, and the age of its stroke in frames, or AGES for none."""
    done = subprocess.run([*command, str(rate)], input=sound.astype("<f4").tobytes(), capture_output=True, check=True)
    features = np.frombuffer(done.stdout, np.int8).reshape(-1, BANDS * PER_BAND + OVERALL)
    hop_s = len(sound) // len(features) / rate
    ages = np.full(FRAMES + 3000, AGES, np.int8)
    for echo in echoes:
        ages[int(echo / hop_s) :][: AGES + 2] = ANY_AGE
    for onset in onsets:
        ages[int(onset / hop_s) :][:AGES] = np.arange(AGES)
    return features, ages


def example(seed: int, library: Library, command: list[str], is_rare: bool) -> tuple[Any, Any]:
    """A rare scene has what the others have too little of: first strokes, or playing beside music."""
    rng = np.random.default_rng(seed)
    sound, onsets, echoes = scene(rng, library, is_rare)
    rate = pick(rng, [RATE] * 16 + [48_000] * 3 + [8000, 16_000, 22_050, 32_000])
    sound = signal.resample_poly(sound, rate, RATE)
    if rng.random() < 0.7:
        sound = np.round(sound * 32_768) / 32_768
    if rng.random() < 0.88 or echoes or is_rare:
        features, ages = heard(sound, rate, onsets, echoes, command)
        return np.resize(features, (FRAMES, features.shape[1])), ages[:FRAMES]
    # Many short streams in place of one, to teach what a first sound is.
    streams = []
    for _ in range(FRAMES // SHORT_FRAMES + 1):
        start_s = pick(rng, onsets) - max(0, rng.uniform(-0.1, 0.2)) if onsets else rng.uniform(0, SECONDS)
        start_s = min(max(start_s, 0), SECONDS - 1)
        later = [it - start_s for it in onsets if it >= start_s]
        features, ages = heard(sound[int(start_s * rate) :][:rate], rate, later, [], command)
        streams.append((features[:SHORT_FRAMES], ages[:SHORT_FRAMES]))
    return np.concatenate([it[0] for it in streams])[:FRAMES], np.concatenate([it[1] for it in streams])[:FRAMES]
