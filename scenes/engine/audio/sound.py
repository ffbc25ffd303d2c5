"""Mixes a clip's sounds into one track, and adds it to the MP4."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

SAMPLE_RATE = 48_000
# Root mean square of the sounding parts: −20 dB of full scale.
_LOUDNESS = 0.1
_SOUNDING = 0.02


def normalised(samples: NDArray[np.floating]) -> Samples:
    """Speech whose peaks are about 1, turned down to the loudness that all speech has."""
    sounding = samples[np.abs(samples) > _SOUNDING]
    gain = _LOUDNESS / np.sqrt(np.mean(sounding**2)) if len(sounding) else 1
    even: Samples = (samples * min(gain, 0.98)).astype(np.float32)
    return even


def soundtrack(
    sounds: Iterable[tuple[float, Samples]], frames: Sequence[int], rate: Fraction
) -> Samples:
    """Mixes sounds that start at given seconds, and returns the samples of these frames."""

    def sample(frame: int) -> int:
        return round(frame * SAMPLE_RATE / rate)

    track = np.zeros(sample(max(frames) + 1), np.float32)
    for start, samples in sounds:
        heard = track[round(start * SAMPLE_RATE) :][: len(samples)]
        heard += samples[: len(heard)]
    return np.concatenate([track[sample(n) : sample(n + 1)] for n in frames]).clip(-1, 1)


def add_audio_track(movie: Path, samples: Samples) -> None:
    """Adds an AAC track, and copies the video as it is."""
    with_audio = movie.with_suffix(".dubbed")
    with (
        av.open(str(movie)) as silent,
        av.open(str(with_audio), "w", format="mp4", options={"movflags": "+faststart"}) as file,
    ):
        video = file.add_stream_from_template(silent.streams.video[0])
        audio = file.add_stream("aac", rate=SAMPLE_RATE, layout="mono")
        audio.bit_rate = 96_000
        frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="fltp", layout="mono")
        frame.sample_rate, frame.time_base, frame.pts = SAMPLE_RATE, Fraction(1, SAMPLE_RATE), 0
        pictures = [packet for packet in silent.demux() if packet.size]
        for packet in pictures:
            packet.stream = video
        packets = [*pictures, *audio.encode(frame), *audio.encode(None)]
        file.mux(sorted(packets, key=lambda packet: (packet.dts or 0) * packet.time_base))
    with_audio.replace(movie)
