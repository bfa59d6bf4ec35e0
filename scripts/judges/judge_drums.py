"""Each built-in drum beside recordings of real ones: attack, decay, partials, and how force changes them.

The real ones are Debian's Hydrogen kits, and hand drums in halls from the outside data. A drum's distance is how far its worst measure lies outside
the range of the real ones, in octaves (a doubling is 1).
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from takes import Stroke, Take, write

KITS = Path("/usr/share/hydrogen/data/drumkits")
RATE = 48_000
SOFT, HARD = 45, 115
Sound: TypeAlias = NDArray[np.float64]
Pair = tuple[str, str]


def rock(name: str) -> Pair:
    return f"GMRockKit/{name}-Soft.wav", f"GMRockKit/{name}-Hardest.wav"


def hand(name: str) -> Pair:
    return f"Gimme A Hand 1.0/{name}-Soft.wav", f"Gimme A Hand 1.0/{name}-Hardest.wav"


def forzee(name: str) -> Pair:
    layers = sorted(KITS.glob(f"ForzeeStereo/{name}-?.wav"))
    return str(layers[1]), str(layers[-1])


def african(soft: str, hard: str) -> Pair:
    return f"circAfrique v4/{soft}.wav", f"circAfrique v4/{hard}.wav"


DJEMBES = [african(f"Djembe{number} Tone", f"Djembe{number} Slap") for number in range(1, 6)]
DUNUNS = [african(f"{name}1 Head Hit", f"{name}1 Head Hit") for name in ("Dununba", "Sangban", "Kenkeni")]
# Our `drum`, its note, and a soft and a hard stroke of each real one. The kits have no taiko or frame drum.
DRUMS: dict[str, tuple[str, int, list[Pair]]] = {
    "kick": ("kit", 36, [rock("Kick"), forzee("Kick")]),
    "snare": ("kit", 38, [rock("Snare"), forzee("Snare")]),
    "rimshot": ("kit", 40, [rock("SnareRimshot"), forzee("SnareRim")]),
    "cross-stick": ("kit", 37, [rock("SideStick"), forzee("RimClick")]),
    "high tom": ("kit", 48, [rock("Tom1"), forzee("TomHigh")]),
    "low tom": ("kit", 43, [rock("TomFloor"), forzee("TomLow")]),
    "closed hat": ("kit", 42, [rock("HatClosed"), forzee("HiHatClosed")]),
    "open hat": ("kit", 46, [rock("HatOpen"), forzee("HiHatOpen")]),
    "hat foot": ("kit", 44, [rock("HatPedal"), forzee("HiHatFoot")]),
    "crash": ("kit", 49, [rock("Crash"), forzee("Crash18")]),
    "ride": ("kit", 51, [rock("Ride"), forzee("RideBow")]),
    "ride bell": ("kit", 53, [rock("Bell"), forzee("RideBell")]),
    "tambourine": ("kit", 54, [hand("Tambourine"), forzee("Tambourine")]),
    "shaker": ("kit", 70, [hand("Maraca")]),
    "clap": ("kit", 39, [hand("HandClap")]),
    "cowbell": ("cowbell", 38, [rock("Cowbell"), hand("Cowbell")]),
    "woodblock": ("woodblock", 38, [hand("WoodBlock"), hand("Clave")]),
    "conga": ("conga", 38, [hand("BongoLo"), hand("BongoHi"), *DJEMBES[:1]]),
    "djembe": ("djembe", 38, DJEMBES),
    "taiko": ("taiko", 38, [*DUNUNS, rock("TomFloor")]),
    "frame drum": ("frame drum", 38, [*DUNUNS[1:], hand("CajonThumps"), hand("BongoLo")]),
}
IN_HALLS = {"conga": "conga-children", "clap": "claps-children", "frame drum": "bobobo-bass-children"}


def read(path: Path) -> Sound:
    command = ["ffmpeg", "-i", str(path), "-ac", "1", "-ar", str(RATE), "-f", "f64le", "-"]
    return np.frombuffer(subprocess.run(command, check=True, capture_output=True).stdout, np.float64)


def in_a_hall(data: Path, name: str) -> tuple[Sound, Sound]:
    """The softest and the hardest of the strokes that ring out for 0.3 s."""
    sound, times = read(data / f"rooms/{name}.flac"), np.loadtxt(data / f"rooms/{name}.onsets", usecols=0)
    starts = (RATE * (times[:-1][np.diff(times) > 0.32] - 0.003)).astype(int)
    strokes = sorted((sound[start : start + RATE * 3 // 10] for start in starts), key=lambda it: np.abs(it).max())
    return strokes[0], strokes[-1]


def ours(program: str, drum: str, note: int) -> list[Sound]:
    with tempfile.TemporaryDirectory() as folder:
        config, strokes, sound = (Path(folder, name) for name in ("show.toml", "strokes.mid", "out.wav"))
        # On a speaker of its own a drum is dry.
        station = f"[[stations]]\nat = [0, -7]\nspeaker = 1\ndrum = '{drum}'"
        config.write_text(f"music.source = 'none'\nguide.enabled = false\ncrowd.people = 0\n{station}")
        write(strokes, Take([Stroke(1, 9, note, SOFT), Stroke(6, 9, note, HARD)], 120, (4, 2)))
        subprocess.run([program, "simulate", "--seconds=11", f"--config={config}", f"--play={strokes}", f"--sound={sound}"], check=True, capture_output=True)
        return list(np.split(read(sound)[RATE:], 2))


def measures(sound: Sound) -> dict[str, float]:
    sound = np.pad(sound[np.argmax(np.abs(sound) > 0.03 * np.abs(sound).max()) :], (0, RATE))
    energy = np.cumsum(sound**2)
    power = np.abs(np.fft.rfft(sound[: RATE // 8] * np.hanning(RATE // 4)[RATE // 8 :])) ** 2
    hz = np.fft.rfftfreq(RATE // 8, 1 / RATE)
    power, hz = power[hz > 30], hz[hz > 30]
    loudness = power**0.5 / np.sum(power**0.5)
    return {
        # The ear cannot tell attacks apart that are under a millisecond or two.
        "attack ms": 2 + 1000 * float(np.argmax(np.abs(sound) > 0.7 * np.abs(sound).max())) / RATE,
        "decay ms": 1000 * float(np.searchsorted(energy, 0.99 * energy[-1])) / RATE,
        "brightness Hz": float(np.exp(np.sum(loudness * np.log(hz)))),
        # How many bins of 8 Hz would hold its power, were they equal.
        "partials": float(np.sum(power) ** 2 / np.sum(power**2)),
    }


def described(soft: Sound, hard: Sound) -> dict[str, float]:
    gentle, firm = measures(soft), measures(hard)
    changes = {f"{name.split()[0]}, hard over soft": firm[name] / gentle[name] for name in ("brightness Hz", "decay ms")}
    return firm | changes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data", type=Path)
    options = parser.parse_args()
    for name, (drum, note, pairs) in DRUMS.items():
        own = described(*ours(options.program, drum, note))
        real = [described(read(KITS / soft), read(KITS / hard)) for soft, hard in pairs]
        real += [described(*in_a_hall(options.data, IN_HALLS[name]))] if name in IN_HALLS else []
        ranges = {key: (min(it[key] for it in real), max(it[key] for it in real)) for key in own}
        off = {key: abs(float(np.log2(own[key] / np.clip(own[key], *ranges[key])))) for key in own}
        figures = {key: [round(it, 1 if it > 9 else 2) for it in (own[key], *ranges[key])] for key in own}
        worst = max(off, key=off.__getitem__)
        print(json.dumps({"drum": name, "distance": round(off[worst], 1), "worst": worst, "ours, least, most": figures}))


if __name__ == "__main__":
    main()
