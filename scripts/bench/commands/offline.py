"""Times each command that ends by itself. The memory is that of its largest process."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import hall
import takes

USUAL_SECONDS = 170


def write_inputs(folder: Path, scale: int) -> None:
    seconds, take = USUAL_SECONDS * scale, takes.read(min(hall.DATA.glob("grooves/*.mid")))
    lap = take.strokes[-1].t + 1
    strokes = [it._replace(t=it.t + turn * lap) for turn in range(int(seconds / lap) + 1) for it in take.strokes]
    takes.write(folder / "take.mid", take._replace(strokes=[it for it in strokes if it.t < seconds]))
    sound = ["-stream_loop", "-1", "-i", str(min(hall.DATA.glob("onsets/*.flac"))), "-t", str(seconds)]
    subprocess.run(["ffmpeg", "-v", "error", *sound, "-ar", "48000", "-ac", "2", "track.flac"], cwd=folder, check=True)
    hall.write_config(folder / "hall.toml", hall.settings(scale))
    hall.write_config(folder / "track.toml", {**hall.settings(scale), "music.track": "'track.flac'"})
    hall.write_records(folder, scale)


def measure(folder: Path, arguments: str) -> str:
    began = time.perf_counter()
    # A child of this script would count the script's own memory too.
    timed = ["/usr/bin/time", "--format", "%M", hall.PROGRAM, *arguments.split()]
    ran = subprocess.run(timed, cwd=folder, env=hall.environment(folder), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    # `doctor` fails on a computer with no MIDI.
    if ran.returncode and not arguments.startswith("doctor"):
        sys.exit(f"{arguments}: {ran.stderr}")
    return f"{time.perf_counter() - began:.2f} s {int(ran.stderr.split()[-1]) / 1024:4.0f} MB"


def column(scale: int) -> dict[str, str]:
    commands = {
        "simulate, 170 s": f"simulate --play 2=take.mid --seconds {USUAL_SECONDS * scale}",
        "simulate with sound, 170 s": f"simulate --play 2=take.mid --seconds {USUAL_SECONDS * scale} --sound out.wav",
        "simulate, a larger hall": "simulate --config hall.toml --play 2=take.mid --seconds 60",
        "film, 2 s at 1080p": f"film --demo --from 60 --seconds {2 * scale} --out out.mp4",
        "score, 170 s": "score take.mid",
        "onsets, 170 s": "onsets track.flac",
        "report, 180 days": "report --from 2000-01-01 --out report.html",
        "check": "check --config hall.toml",
        "check, with a track of 170 s": "check --config track.toml",
        "export, with that track": "export --config track.toml --out tour.zip",
        "import": "import tour.zip",
        "devices": "devices --config hall.toml",
        "doctor": "doctor --config hall.toml",
    }
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder), scale)
        return {name: measure(Path(folder), arguments) for name, arguments in commands.items()}


if __name__ == "__main__":
    hall.print_table("Command", [column(scale) for scale in hall.SCALES])
