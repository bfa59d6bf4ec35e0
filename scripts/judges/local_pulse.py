"""A causal predominant local pulse tracker, after Meier, Chiu and Müller, TISMIR 2024. It is the band's peer.

At each frame the sinusoid that best fits the last seconds of onsets is added to a running pulse, which
also reaches into the future. A beat is a peak of that pulse at the present frame.
"""

import numpy as np
from takes import Stroke

FRAME_S = 0.01
KERNEL_S = 6
TEMPOS = np.arange(60, 181)


def beats(strokes: list[Stroke], seconds: float) -> list[float]:
    half, frames = round(KERNEL_S / 2 / FRAME_S), round(seconds / FRAME_S)
    onsets = np.zeros(half + frames + 1)
    for stroke in strokes:
        if stroke.t < seconds:
            onsets[half + round(stroke.t / FRAME_S)] += stroke.velocity / 127
    waves = np.hanning(2 * half + 1) * np.exp(2j * np.pi * np.outer(TEMPOS / 60, np.arange(-half, half + 1) * FRAME_S))
    past = waves[:, : half + 1].conj()
    pulse = np.zeros(frames + 2 * half + 1)
    found: list[float] = []
    for frame in range(frames):
        fits = past @ onsets[frame : frame + half + 1]
        best = abs(fits).argmax()
        if abs(fits[best]) > 0:
            pulse[frame : frame + 2 * half + 1] += (waves[best] * fits[best] / abs(fits[best])).real
        before, now, after = pulse[frame + half - 1 : frame + half + 2]
        is_rested = not found or frame * FRAME_S - found[-1] > 30 / TEMPOS[-1]
        # A peak that has only just slipped into the past is still announced.
        if now > 0 and now >= after and pulse[frame + half - 3] < max(before, now) and is_rested:
            found.append(frame * FRAME_S)
    return found
