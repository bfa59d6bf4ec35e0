"""The recordings that Debian ships, by what they are of. See docs/microphone.md."""

import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import soundfile
from scipy import signal
from sounds import RATE, Sound, at_full_scale

# An instrument's samples, from soft to hard.
Instrument = list[Sound]

# The first pattern that fits a name tells its part. Rolls and rattles are more than one stroke.
PARTS = {
    "": r"roll|redo|choke|swish|flink|maraca|shaker|whistle|zap|fx|sample:|nasty|hardcore|distort|_re$|^\W*\d*\W*$",
    "hand": r"djembe|head|cajon|bongo|conga|tabla|clap|snap",
    "small": r"stick|rim click|rim0|cowbell|clav|wood|agogo|glass|tambourine|\d bell|click",
    "kick": r"kick|bass ?drum|^bd_|drum_bass",
    "snare": r"snare|^sn_",
    "tom": r"tom|drum \d",
    "ride": r"ride|^bell|cymbal_soft",
    "crash": r"crash|splash|china|cymbal( \d|_hard|$)",
    "open": r"open|op\b|ohh|free",
    "hat": r"hat|hh|cymbal_",
}
# The benchmark of other kits has this one's samples.
SET_ASIDE = "The Black Pearl 1.0"
MACHINES = ("ElectricEmpireKit", "HardElectro1", "TR808EmulationKit")
LOOSE_DRUMS = ("sonic-pi/samples/drum_*", "sonic-pi/samples/tabla_*", "sonic-pi/samples/sn_*",
               "sonic-pi/samples/bd_*", "sonic-pi/samples/perc_snap*", "lmms/samples/drums/*")
SPEECH = ("games/fillets-ng/sound/*/cs/*.ogg", "games/fillets-ng/sound/*/nl/*.ogg", "klettres/*/syllab/*.ogg",
          "tuxpaint/stamps/**/*_desc*.ogg")
MUSIC = ("games/xmoto/Textures/Musics/*.ogg", "games/etr/music/*.ogg", "games/frozen-bubble/snd/*zik*.ogg",
         "games/fretsonfire/data/songs/*/*/[gs]*.ogg", "games/supertux2/music/*/*.ogg", "games/hedgewars/Data/Music/*.ogg")
CROWDS = ("lmms/samples/misc/applause*", "lmms/samples/misc/raving*", "scratch/Media/Sounds/Human/Party*")
CRIES = ("scratch/Media/Sounds/Human/[BCLS]*", "scratch/Media/Sounds/Vocals/[C-Z]*", "tuxpaint/stamps/animals/**/*[a-z].ogg",
         "scratch/Media/Sounds/Animal/[BCDGKMORSW]*")
DRONES = ("sonic-pi/samples/ambi_[cdghs]*", "scratch/Media/Sounds/Effects/*Passing*", "scratch/Media/Sounds/Effects/WaterRun*",
          "scratch/Media/Sounds/Electronic/*", "tuxpaint/stamps/household/**/vacuum_cleaner.ogg")
NOTES = ("sonic-pi/samples/bass_*", "sonic-pi/samples/guit_*", "lmms/samples/basses/*", "lmms/samples/instruments/*",
         "lmms/samples/stringsnpads/*")


@dataclass
class Library:
    # Each maker's instruments by their part, and whether they are of real drums.
    kits: list[tuple[dict[str, list[Instrument]], bool]]
    # Each speaker's or language's phrases.
    voices: list[list[Sound]]
    music: list[Sound]
    crowds: list[Sound]
    cries: list[Sound]
    drones: list[Sound]
    notes: list[Sound]

    def all(self, part: str) -> list[Instrument]:
        return [instrument for kit, _ in self.kits for instrument in kit.get(part, [])]


def read(paths: list[Path], seconds: float) -> list[Sound]:
    sounds = []
    for path in paths:
        try:
            with soundfile.SoundFile(path) as file:
                channels, rate = file.read(int(seconds * file.samplerate), "float32", always_2d=True), file.samplerate
        except soundfile.LibsndfileError:
            continue
        if len(channels) > 500 and channels.any():
            sounds.append(signal.resample_poly(channels.mean(axis=1), RATE, rate).astype(np.float32))
    return sounds


def instrument(paths: list[Path]) -> Instrument:
    """Each sample from its attack on. One that swells, or strikes again, is left out."""
    strokes = []
    for sound in map(at_full_scale, sorted(read(paths, 4), key=lambda it: abs(it).max())):
        stroke = sound[max(0, int(np.argmax(abs(sound) > 0.1)) - 30) :].copy()
        if len(stroke) > 1000 and abs(stroke[: RATE // 50]).max() > 0.45:
            stroke[-len(stroke) // 4 :] *= np.linspace(1, 0, -(-len(stroke) // 4), dtype=np.float32)
            strokes.append(stroke)
    return strokes


def kit(named: list[tuple[str, list[Path]]]) -> dict[str, list[Instrument]]:
    parts: dict[str, list[Instrument]] = {}
    for name, paths in named:
        part = next((part for part, pattern in PARTS.items() if re.search(pattern, name.lower())), "")
        if part and (strokes := instrument(paths)):
            parts.setdefault(part, []).append(strokes)
    return parts


def hydrogen_kit(folder: Path) -> dict[str, list[Instrument]]:
    instruments = ElementTree.parse(folder / "drumkit.xml").findall(".//{*}instrument")
    return kit([(it.findtext("{*}name", ""), [folder / (file.text or "") for file in it.findall(".//{*}filename")])
                for it in instruments])


def load(share: Path) -> Library:
    """`share` is the `usr/share` into which the packages are unpacked."""
    def files(*patterns: str) -> list[Path]:
        return sorted(path for pattern in patterns for path in share.glob(pattern))

    folders = [it for it in files("hydrogen/data/drumkits/*") if it.name != SET_ASIDE]
    kits = [(hydrogen_kit(folder), folder.name not in MACHINES) for folder in folders]
    kits.append((kit([(path.stem, [path]) for path in files(*LOOSE_DRUMS)]), True))
    voices = []
    for pattern in SPEECH:
        speakers: dict[str, list[Path]] = {}
        for path in files(pattern):
            name = path.stem.partition("_desc")[2] if "_desc" in path.stem else path.parts[-3]
            speakers.setdefault(name, []).append(path)
        voices += [read(paths[:: len(paths) // 25 + 1], 6) for paths in speakers.values() if len(paths) > 20]
    cries = [it for it in files(*CRIES) if "_desc" not in it.name]
    return Library(kits, [it for it in voices if it], [it for it in read(files(*MUSIC), 70) if len(it) > 20 * RATE],
                   read(files(*CROWDS), 20), read(cries, 5), read(files(*DRONES), 12), read(files(*NOTES), 3))
