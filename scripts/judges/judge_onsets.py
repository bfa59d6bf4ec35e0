#!/usr/bin/env python3
"""Score an onset detector against a folder of labelled recordings.

  judge_onsets.py SET 'detector --flag {wav}' [--only clean,babble,voice,hall,noise] [--snr 10]
           [--gain DB] [--per-file] [--json]

The command gets a mono 44.1 kHz 16-bit WAV in place of {wav} and prints one
onset per line: its time in seconds, then optionally the stream time at which
the detector announced it (which adds a delay figure to the report).

SET holds NAME.flac|wav, NAME.onsets, optionally NAME.skins (the onsets that
include a drum head, not just a cymbal) and noise/. Clips named noise/babble*
or noise/speech* are looped under the drums; every noise clip is also played alone.
Python's standard library only; FLAC input needs sox, ffmpeg or flac on PATH,
and the hall needs sox.
"""
import argparse
import itertools
import json
import math
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import wave
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

RATE = 44100
WINDOWS_MS = (50, 25)
WARM_UP_S = 0.45  # triggers before this are ignored; no label is earlier than 0.5 s
CONDITIONS = ("clean", "babble", "voice", "hall")
# The delay of a flutter between two walls, in ms, and the gain of its first echo.
HALLS = ((70, 0.18), (113, 0.25), (160, 0.14), (91, 0.2))

Samples: TypeAlias = "array[int]"
# An onset's time, and when it was announced if the detector tells.
Row = tuple[float, ...]
# The labels, those among them that include a drum head, and the detector's sorted rows.
Clip = tuple[list[float], list[float], list[Row]]
Pairs = tuple[tuple[int, int], ...]


def audio_files(folder: Path) -> list[Path]:
    return sorted(p for p in folder.glob("*") if p.suffix in (".flac", ".wav"))


def read_audio(path: Path, scratch: str) -> Samples:
    if path.suffix == ".flac":
        src, out = str(path), str(Path(scratch) / "decoded.wav")
        decoders = (["sox", src, out],
                    ["ffmpeg", "-v", "error", "-y", "-i", src, out],
                    ["flac", "-sdf", src, "-o", out])
        decoder = next((d for d in decoders if shutil.which(d[0])), None)
        if decoder is None:
            sys.exit("reading FLAC needs sox, ffmpeg or flac")
        subprocess.run(decoder, check=True)
        path = Path(out)
    with wave.open(str(path)) as w:
        if (w.getnchannels(), w.getsampwidth(), w.getframerate()) != (1, 2, RATE):
            sys.exit(f"{path}: expected mono 16-bit 44.1 kHz")
        return array("h", w.readframes(w.getnframes()))


def write_audio(path: Path, samples: Samples) -> None:
    with wave.open(str(path), "wb") as w:
        w.setparams((1, 2, RATE, 0, "NONE", ""))
        w.writeframes(samples.tobytes())


def to_pcm(values: Iterable[float]) -> Samples:
    return array("h", (32767 if v > 32767 else -32768 if v < -32768 else round(v) for v in values))


def rms(samples: Samples) -> float:
    return math.sqrt(sum(v * v for v in samples) / len(samples))


def mix(drums: Samples, noise: Samples, snr_db: float) -> Samples:
    """Loop noise under drums; SNR is the ratio of whole-clip RMS levels."""
    k = rms(drums) / rms(noise) * 10 ** (-snr_db / 20)
    return to_pcm(d + k * n for d, n in zip(drums, itertools.cycle(noise)))


def in_a_hall(drums: Samples, number: int, scratch: str) -> Samples:
    """Add seven dulled echoes, each 3 dB under the last, and some reverberation."""
    delay_ms, gain = HALLS[number % len(HALLS)]
    dry, wet, both = (Path(scratch) / f"{name}.wav" for name in ("dry", "wet", "both"))
    write_audio(dry, drums)
    later = [str(it) for n in range(1, 7) for it in (delay_ms * n, 0.7**n)]
    sox = ["sox", "-R", "-V1"]
    subprocess.run([*sox, "-v", str(gain), dry, wet, "lowpass", "-1", "4000", "echo", "1", "1", *later,
                    "reverb", "30", "pad", str(delay_ms / 1000)], check=True)
    subprocess.run([*sox, "-m", "-v", "1", dry, "-v", "1", wet, both], check=True)
    return read_audio(both, scratch)[:len(drums)]


def under(condition: str, drums: Samples, number: int, noises: dict[str, Samples], snr_db: float,
          scratch: str) -> Samples:
    if condition in ("clean", "hall"):
        return drums if condition == "clean" else in_a_hall(drums, number, scratch)
    start = "babble" if condition == "babble" else "speech"
    clips = [clip for name, clip in noises.items() if name.startswith(start)]
    if not clips:
        sys.exit(f"the set has no noise/{start}*; leave {condition} out with --only")
    return mix(drums, clips[number % len(clips)], snr_db)


def read_times(path: Path) -> list[float]:
    return sorted(float(t) for t in path.read_text().split()) if path.exists() else []


def match(truth: list[float], found: list[float], window: float) -> Pairs:
    """Largest one-to-one matching of two sorted lists, as index pairs.

    Among equally large matchings the one with the least total error wins, so
    a stray trigger just before a good one does not spoil the timing figures.
    """
    reach = window + 1e-9
    # By the last detection used: the number of pairs, minus their error, and the pairs.
    chains: dict[int, tuple[int, float, Pairs]] = {-1: (0, 0.0, ())}
    low = 0
    for i, t in enumerate(truth):
        while low < len(found) and found[low] < t - reach:
            low += 1
        settled = max((c for j, c in chains.items() if j < low), key=lambda c: c[:2])
        chains = {j: c for j, c in chains.items() if j >= low}
        chains[-1] = settled
        before = dict(chains)
        j = low
        while j < len(found) and found[j] <= t + reach:
            n, err, chain = max((c for k, c in before.items() if k < j), key=lambda c: c[:2])
            new = (n + 1, err - abs(found[j] - t), (*chain, (i, j)))
            if j not in chains or new[:2] > chains[j][:2]:
                chains[j] = new
            j += 1
    return max(chains.values(), key=lambda c: c[:2])[2]


def summarise(clips: list[Clip]) -> dict[str, float]:
    """Pool counts over clips."""
    labels = sum(len(c[0]) for c in clips)
    detections = sum(len(c[2]) for c in clips)
    out: dict[str, float] = {"labels": labels, "detections": detections}
    errors: list[float] = []
    delays: list[float] = []
    skin_hits = 0
    for ms in WINDOWS_MS:
        hits = 0
        for truth, skins, rows in clips:
            pairs = match(truth, [r[0] for r in rows], ms / 1000)
            hits += len(pairs)
            if ms == WINDOWS_MS[0]:
                errors += [1000 * (rows[j][0] - truth[i]) for i, j in pairs]
                delays += [1000 * (rows[j][1] - truth[i]) for i, j in pairs if len(rows[j]) > 1]
                skin_hits += len(set(skins) & {truth[i] for i, _ in pairs})
        out[f"P{ms}"] = hits / max(detections, 1)
        out[f"R{ms}"] = hits / max(labels, 1)
        out[f"F{ms}"] = 2 * hits / max(labels + detections, 1)
    skin_labels = sum(len(c[1]) for c in clips)
    if skin_labels:
        out["skin_recall"] = skin_hits / skin_labels
    if errors:
        out["median_abs_err_ms"] = statistics.median(map(abs, errors))
        out["median_err_ms"] = statistics.median(errors)
    if delays:
        out["median_delay_ms"] = statistics.median(delays)
        out["p95_delay_ms"] = sorted(delays)[math.ceil(0.95 * len(delays)) - 1]
    return out


def run_detector(template: str, wav: Path) -> tuple[list[Row], float]:
    """Return the detector's sorted rows and the CPU seconds it used."""
    argv = [a.replace("{wav}", str(wav)) for a in shlex.split(template)]
    start = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        done = subprocess.run(argv, capture_output=True, text=True, timeout=300, check=False)
    except (OSError, subprocess.TimeoutExpired) as e:
        sys.exit(f"detector did not run: {e}")
    end = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(f"detector exited with {done.returncode}: {done.stderr[-500:]}")
    rows = []
    for line in filter(str.strip, done.stdout.splitlines()):
        try:
            row = tuple(map(float, line.split()[:2]))
        except ValueError:
            row = (math.nan,)
        if not all(map(math.isfinite, row)):
            sys.exit(f"detector printed something that is not a time: {line!r}")
        if row[0] >= WARM_UP_S:
            rows.append(row)
    return sorted(rows), end.ru_utime + end.ru_stime - start.ru_utime - start.ru_stime


def main() -> None:
    ap = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    ap.add_argument("set", type=Path)
    ap.add_argument("command")
    ap.add_argument("--only", default="clean,babble,voice,hall,noise")
    ap.add_argument("--snr", type=float, default=10, help="drums over babble or voice, dB")
    ap.add_argument("--gain", type=float, default=0, help="dB applied to all audio")
    ap.add_argument("--per-file", action="store_true")
    ap.add_argument("--json", action="store_true")
    args = ap.parse_args()
    wanted = set(args.only.split(","))
    if wanted - {*CONDITIONS, "noise"}:
        ap.error("--only takes clean, babble, voice, hall and noise")
    if "{wav}" not in args.command:
        ap.error("the command must contain {wav}")
    files = audio_files(args.set)
    if not files or not all(p.with_suffix(".onsets").exists() for p in files):
        ap.error(f"{args.set} needs audio files, each with its .onsets")

    report, spent = {}, {"cpu_s": 0.0, "audio_s": 0.0}
    with tempfile.TemporaryDirectory() as scratch:
        def detect(samples: Samples) -> list[Row]:
            if args.gain:
                k = 10 ** (args.gain / 20)
                samples = to_pcm(v * k for v in samples)
            wav = Path(scratch) / "input.wav"
            write_audio(wav, samples)
            rows, cpu = run_detector(args.command, wav)
            spent["cpu_s"] += cpu
            spent["audio_s"] += len(samples) / RATE
            return rows

        noises = {p.stem: read_audio(p, scratch) for p in audio_files(args.set / "noise")}
        for condition in CONDITIONS:
            if condition not in wanted:
                continue
            clips: list[Clip] = []
            for n, path in enumerate(files):
                samples = under(condition, read_audio(path, scratch), n, noises, args.snr, scratch)
                clips.append((read_times(path.with_suffix(".onsets")),
                              read_times(path.with_suffix(".skins")), detect(samples)))
                if args.per_file:
                    report[f"{condition}/{path.stem}"] = summarise(clips[-1:])
            report[condition] = summarise(clips)
        if "noise" in wanted:
            for name, samples in noises.items():
                count, seconds = len(detect(samples)), len(samples) / RATE - WARM_UP_S
                report[f"noise/{name}"] = {"triggers": count, "seconds": seconds,
                                           "per_minute": 60 * count / seconds}
    report["cpu"] = dict(spent, real_time_factor=spent["cpu_s"] / spent["audio_s"])

    if args.json:
        print(json.dumps(report, indent=1))
        return
    for name, values in report.items():
        print(f"{name}: " + " ".join(
            f"{k}={v}" if isinstance(v, int) else f"{k}={v:.3f}" if k[0] in "PRF" else f"{k}={v:.3g}"
            for k, v in values.items()))


if __name__ == "__main__":
    main()
