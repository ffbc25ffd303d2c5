"""Reads a teacher's sound file, trimmed of its silences and at the narration's loudness."""

import hashlib
from io import BytesIO

import av
import numpy as np
from scipy.ndimage import median_filter

from costbowl.core.errors import InputError, reading_from
from costbowl.core.lessons.asset import Asset
from costbowl.scenes.engine.audio.sound import SAMPLE_RATE, Samples, normalised

LONGEST_SECONDS = 120
_WINDOW = SAMPLE_RATE // 50
# In windows: a sound shorter than half of the first is a tap on the phone, and the second is kept
# round the speech.
_SHORTEST_SOUND, _MARGIN = 7, 8
# A window is silent below this share of the loud ones, and a whole file below this level.
_QUIET, _SILENT = 0.06, 1e-4


def read_recording(file: Asset) -> Samples:
    """The samples from just before the first word to just after the last."""
    samples = _decoded(file)
    windows = samples[: len(samples) // _WINDOW * _WINDOW].reshape(-1, _WINDOW)
    levels = median_filter(np.sqrt(np.mean(windows**2, axis=1)), _SHORTEST_SOUND, mode="constant")
    if levels.max(initial=0) < _SILENT:
        raise InputError(f"{file.path} is silent. Record it again, or remove it.")
    sounding = np.flatnonzero(levels > _QUIET * levels.max())
    speech = windows[max(0, sounding[0] - _MARGIN) : sounding[-1] + 1 + _MARGIN].ravel()
    peak = np.percentile(np.abs(windows[sounding]), 99.95)
    return normalised((speech / peak).clip(-1, 1))


def _decoded(file: Asset) -> Samples:
    """Decodes a sound file to mono samples. Refuses one that is changed, too long or unreadable."""
    assert file.path
    with reading_from(file.path):
        content = file.path.read_bytes()
    if hashlib.sha256(content).hexdigest() != file.digest:
        raise InputError(f"{file.path} has changed since it was read. Start again.")
    resampler, parts, count = av.AudioResampler("flt", "mono", SAMPLE_RATE), [], 0
    try:
        # From memory, a playlist can name no other file or address.
        with av.open(BytesIO(content), "r", options={"protocol_whitelist": "none"}) as sound:
            for frame in sound.decode(audio=0):
                parts += resampler.resample(frame)
                if (count := count + frame.samples) > LONGEST_SECONDS * frame.sample_rate:
                    raise InputError(
                        f"{file.path} lasts over {LONGEST_SECONDS} seconds. Record just that beat."
                    )
            parts += resampler.resample(None)
    except (av.FFmpegError, IndexError):
        raise InputError(
            f"{file.path} has no sound that can be read. Save it again as m4a, mp3 or wav."
        ) from None
    return np.concatenate([np.zeros(1, np.float32), *(part.to_ndarray()[0] for part in parts)])
