"""render.py FOLDER: plays real performances on sampled kits, as a set for judge_onsets.py."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import takes
from scipy import signal

Sound = Any

DATA = Path(os.environ["WORLDTREE_DATA"])
RATE = 44_100
LEAD_IN_S, LENGTH_S = 0.5, 25.0
# Strokes this close are one label, as in the real recordings.
MERGED_S = 0.03
SOFTEST_VELOCITY = 30
PEDAL_HAT = 44
# Each with the channel of its drums. The network has heard none of these kits, speakers or pieces.
FONTS = [("sf2/Black_Pearl_4_LV2.sf2", 0), ("sf2/Red_Zeppelin_4_LV2.sf2", 0), ("sf3/MuseScore_General_Lite.sf3", 9)]
# Words in KTuberling's languages, each by another speaker.
WORDS = Path("/usr/share/ktuberling/sounds")
VOICES = ("ca", "da", "el", "lt", "ru")
MUSIC = Path("/usr/share/games/neverball/bgm")
GENERAL_MIDI = {22: 42, 26: 46, 40: 38, 43: 41, 48: 47, 50: 47, 52: 49, 55: 49, 58: 41, 59: 51}


def read(path: Path) -> Sound:
    channels, rate = soundfile.read(path, always_2d=True)
    return signal.resample_poly(channels.mean(axis=1), RATE, rate)


def write(path: Path, sound: Sound, dbfs: float) -> None:
    scaled = sound / np.sqrt(np.mean(sound**2)) * 10 ** (dbfs / 20)
    soundfile.write(path, np.clip(scaled, -1, 0.9999), RATE, "PCM_16")


def in_a_room(sound: Sound, seconds: float, strength: float) -> Sound:
    length = int(seconds * RATE)
    tail = np.random.default_rng(1).standard_normal(length) * np.logspace(0, -3, length)
    tail[: RATE // 150] = 0
    tail = signal.sosfilt(signal.butter(1, 5000, fs=RATE, output="sos"), tail)
    return sound + signal.fftconvolve(sound, tail * strength / np.linalg.norm(tail))[: len(sound)]


def excerpt(groove: Path) -> list[Any]:
    strokes = [it._replace(t=LEAD_IN_S + it.t) for it in takes.read(groove).strokes]
    return [it for it in strokes if it.t <= LENGTH_S and it.velocity >= SOFTEST_VELOCITY and it.note != PEDAL_HAT]


def synthesise(strokes: list[Any], font: str, channel: int, out: Path) -> Sound:
    notes = [it._replace(channel=channel, note=GENERAL_MIDI.get(it.note, it.note)) for it in strokes]
    take, wav = out / "take.mid", out / "take.wav"
    takes.write(take, takes.Take(notes, 120, (4, 2)))
    subprocess.run(["fluidsynth", "-niq", "-C0", "-r", str(RATE), "-F", wav, f"/usr/share/sounds/{font}", take],
                   check=True, stdin=subprocess.DEVNULL, capture_output=True)
    sound = read(wav)
    wav.unlink()
    return sound


def talk(language: str) -> Sound:
    words = []
    for word in map(read, sorted((WORDS / language).iterdir())[:30]):
        spoken = np.flatnonzero(abs(word) > 0.02 * abs(word).max())
        words.append(word[max(0, spoken[0] - 2000) : spoken[-1] + 3000] / word[spoken[0] : spoken[-1]].std())
    sound = in_a_room(np.concatenate(words)[: 20 * RATE], 0.5, 0.3)
    return sound + 0.003 * np.random.default_rng(1).standard_normal(len(sound))


def save(stem: Path, sound: Sound, strokes: list[Any]) -> None:
    labels: list[float] = []
    for stroke in strokes:
        if not labels or stroke.t - labels[-1] > MERGED_S:
            labels.append(stroke.t)
    write(stem.with_suffix(".wav"), sound[: int((labels[-1] + LEAD_IN_S) * RATE)], -30)
    stem.with_suffix(".onsets").write_text("".join(f"{time:.4f}\n" for time in labels))


def main() -> None:
    out, noises = Path(sys.argv[1]), DATA / "onsets/noise"
    (out / "noise").mkdir(parents=True, exist_ok=True)
    shutil.copyfile(noises / "babble_restaurant.flac", out / "noise/babble_restaurant.flac")
    shutil.copyfile(noises / "speech_198.flac", out / "noise/speech_198.flac")
    # A second babble, of voices alone: one reader at ten pitches.
    speech = read(noises / "speech_198.flac")
    pitched = [np.roll(signal.resample_poly(speech, up, 20), up * RATE) for up in range(17, 27)]
    voices = sum(np.resize(voice, int(LENGTH_S * RATE)) for voice in pitched)
    write(out / "noise/babble_voices.wav", in_a_room(voices, 0.8, 1.0), -40)

    grooves = sorted(DATA.glob("grooves/*.mid"))
    jazz = [it for it in grooves if "jazz" in it.name]
    for language in VOICES:
        write(out / f"noise/speech_{language}.wav", talk(language), -40)
    for piece in sorted(MUSIC.glob("track*.ogg")):
        write(out / f"noise/music_{piece.stem}.wav", in_a_room(read(piece)[: 60 * RATE], 1.0, 0.7), -25)
    for index, groove in enumerate(jazz + grooves[1::7]):
        strokes = excerpt(groove)
        save(out / f"{index:02}", synthesise(strokes, *FONTS[index % len(FONTS)], out), strokes)


if __name__ == "__main__":
    main()
