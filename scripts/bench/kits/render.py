"""render.py FOLDER DRAW|rides|fonts: plays real performances on sampled kits, as a set for judge_onsets.py."""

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
SAMPLES = Path("/usr/share/hydrogen/data/drumkits")
RATE = 44_100
LEAD_IN_S, LENGTH_S = 0.5, 25.0
# Strokes this close are one label, as in the real recordings.
MERGED_S = 0.03
SOFTEST_VELOCITY = 30
PEDAL_HAT = 44
# Kick, snare, hi-hat and toms. Every other note is the ride.
NOTES = [(36,), (37, 38, 40), (22, 26, 42, 46), (43, 45, 47, 48, 50, 58)]
LEVELS = [1.0, 1.0, 0.35, 0.8, 0.3]

# Each kit's folder, and the samples that stand for kick, snare, hi-hat, toms and ride.
KITS = """
BJA_Pacific: BD_ SN_ HH_ TM_ RD_
ColomboAcousticDrumkit: bassdrum snare*normal*shot hihat-closed tom-mid crash20i__ride[0-9_-]
GMRockKit: Kick Snare- HatClosed Tom1 Ride-
The Black Pearl 1.0: PearlKick PearlSnare- SabianHatClosed PearlTom1 PaisteRide-
ForzeeStereo: Kick Snare- HiHatClosed TomMid RideBow
Gimme A Hand 1.0: CajonT CajonS CajonS CajonT CajonS
Gimme A Hand 1.0: BongoL BongoH BongoH BongoL BongoH
circAfrique v4: Djembe1?Bass Djembe1?Slap Djembe1?Tone Djembe2?Tone Djembe1?Tone
circAfrique v4: Dununba1?Head?Hit Kenkeni1?Head?Hit Sangban1?Head?Mute Sangban1?Head?Hit Sangban1?Head?Mute
Millo-Drums_v.1: bd snare closehihat tom1 ride
Millo_MultiLayered2: bd jsnare hhclosed tom ride
Millo_MultiLayered3: bd sd hh_0 t1 rc
VariBreaks: VP?Kick VP?Snare VP?Hat?1?Cl VP?Tom?Mid VP?Hat?2?Cl
circAfrique v4: Djembe3?Bass Djembe3?Slap Djembe3?Tone Djembe4?Tone Djembe3?Tone
circAfrique v4: Djembe5?Bass Djembe5?Slap Djembe5?Tone Djembe4?Bass Djembe5?Tone
TR808EmulationKit: 808_Kick_S 808_Snare 808_Hat_Cl 808_Conga 808_Shaker
Millo_MultiLayered2: floortom rsnare hhpedal tom rim
ElectricEmpireKit: EE_Kick_Low EE_Snare_Ring EE_Hat_Cl_Bs EE_Conga EE_Hat_Low
HardElectro1: PowR_BD PowR_SN CHH Amp_Clap Hard_CHH
BJA_Pacific: BD_ SN4 HH2 TM2 RD2
ColomboAcousticDrumkit: bassdrum*soft snare*rimshot hihat-semi tom-low crash16i__ride[0-9_-]
ForzeeStereo: TomLow SnareOff- Tambourine- TomHigh CrashRide18Bow
GMRockKit: TomFloor SideStick HatSemiOpen Tom2 Bell
Gimme A Hand 1.0: CajonT BongoL Clave BongoH Cowbell
circAfrique v4: Djembe2?Bass Djembe4?Slap Djembe2?Slap Djembe4?Tone Kenkeni1?Head?Mute
The Black Pearl 1.0: PearlKick PearlSnareRim PearlSideStick PearlTom2 PaisteBell
""".strip().splitlines()
# The kits among those that have a real ride cymbal.
WITH_RIDES = [0, 1, 2, 3, 4, 9, 10, 11, 19, 20, 21]
RIDE = 51
# Other makers' samples, each with the channel of its drums. No constant was chosen on them.
FONTS = [("sf2/Black_Pearl_4_LV2.sf2", 0), ("sf2/Red_Zeppelin_4_LV2.sf2", 0), ("sf3/MuseScore_General_Lite.sf3", 9)]
# Words in KTuberling's languages, each by another speaker: those to choose constants on, and those set aside.
WORDS = Path("/usr/share/ktuberling/sounds")
VOICES = {"rides": "de en es fi fr it nl pt ro sv uk", "fonts": "ca da el lt ru"}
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


def layers(folder: Path, name: str) -> list[Sound]:
    """One drum's samples from soft to hard, each from its attack and at full scale."""
    samples = sorted(map(read, sorted(folder.glob(f"{name}*"))), key=lambda it: abs(it).max())
    scaled = [sample / abs(sample).max() for sample in samples]
    return [sample[max(0, np.argmax(abs(sample) > 0.05) - 20) :] for sample in scaled]


def perform(strokes: list[Any], drums: list[list[Sound]]) -> Sound:
    sound = np.zeros(int((LENGTH_S + LEAD_IN_S) * RATE))
    for stroke in strokes:
        drum = next((i for i, notes in enumerate(NOTES) if stroke.note in notes), len(NOTES))
        rest = sound[int(stroke.t * RATE) :]
        sample = drums[drum][stroke.velocity * len(drums[drum]) // 128][: len(rest)]
        rest[: len(sample)] += sample * LEVELS[drum] * (stroke.velocity / 127) ** 1.5
    return sound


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
    jazz, draw = [it for it in grooves if "jazz" in it.name], sys.argv[2]
    for language in VOICES.get(draw, "").split():
        write(out / f"noise/speech_{language}.wav", talk(language), -40)
    if draw == "fonts":
        for index, groove in enumerate(jazz + grooves[1::7]):
            strokes = excerpt(groove)
            save(out / f"{index:02}", synthesise(strokes, *FONTS[index % len(FONTS)], out), strokes)
        return
    for index in WITH_RIDES if draw == "rides" else range(len(KITS)):
        folder, names = KITS[index].split(": ")
        drums = [layers(SAMPLES / folder, name) for name in names.split()]
        if draw == "rides":
            strokes = [it._replace(note=RIDE) if it.note in NOTES[2] else it for it in excerpt(jazz[index % len(jazz)])]
            sound = in_a_room(perform(strokes, drums), 0.6, 0.4)
        else:
            strokes = excerpt(grooves[(5 * index + int(draw)) % len(grooves)])
            sound = in_a_room(perform(strokes, drums), 0.4, 0.25)
        save(out / f"{index:02}_{''.join(filter(str.isalnum, names.split()[1]))}", sound, strokes)


if __name__ == "__main__":
    main()
