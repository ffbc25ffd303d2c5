"""The instruments: a stopwatch with a memory gauge, the encoder alone, and SSIM."""

import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from pathlib import Path
from threading import Event, Thread

import av
import numpy as np
import psutil
from manim import tempconfig
from scipy.ndimage import uniform_filter

from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import load_lesson
from costbowl.scenes.base.rehearsal import scene_class
from costbowl.scenes.engine.canvas import Canvas, Patch, Pixels
from costbowl.scenes.engine.encoder import Planes

_FRAMES_IN_MEMORY = 600
_SSIM_EVERY = 97


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float


def timed(command: Sequence[object], folder: Path, **environment: str) -> Timing:
    """From launch to exit. Memory is the peak of the sum over the process and its workers."""
    started, peak, ended = time.perf_counter(), [0], Event()
    process = psutil.Popen(
        list(map(str, command)),
        cwd=folder,
        env={**os.environ, **environment},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )

    def gauge() -> None:
        while not ended.wait(0.1):
            try:
                family = [process, *process.children(recursive=True)]
                peak.append(sum(member.memory_info().rss for member in family))
            except psutil.Error:
                continue

    Thread(target=gauge).start()
    errors = process.communicate()[1]
    seconds = time.perf_counter() - started
    ended.set()
    if process.returncode:
        raise RuntimeError(f"{command} failed:\n{errors.decode()[-2000:]}")
    return Timing(seconds, max(peak) / 1e6)


def length_of(movie: Path) -> float:
    with av.open(movie) as file:
        return (file.duration or 0) / av.time_base


def encoder_alone(movie: Path) -> float:
    """x264 at veryfast, crf 20 and 4 frame threads, on the movie's frames, already decoded."""
    seconds = 0.0
    with av.open(movie) as file:
        video = file.streams.video[0]
        video.thread_type = "AUTO"
        x264 = av.CodecContext.create("libx264", "w")
        x264.width, x264.height, x264.pix_fmt = video.width, video.height, "yuv420p"
        x264.framerate, x264.time_base = Fraction(60), Fraction(1, 60)
        x264.thread_type, x264.thread_count = "FRAME", 4
        x264.options = {"preset": "veryfast", "crf": "20"}
        frames = enumerate(file.decode(video))
        while batch := list(islice(frames, _FRAMES_IN_MEMORY)):
            started = time.perf_counter()
            for index, frame in batch:
                frame.pts, frame.time_base, frame.pict_type = index, x264.time_base, 0
                x264.encode(frame)
            seconds += time.perf_counter() - started
            del batch
    started = time.perf_counter()
    x264.encode(None)
    return seconds + time.perf_counter() - started


def least_ssim(entry: Entry, movie: Path) -> float:
    """The worst luma SSIM of a sample of the movie's frames, against the same frames unencoded."""
    scores, lesson, planes = [], load_lesson(), Planes(1920, 1080)
    settings = {"pixel_width": 1920, "pixel_height": 1080, "frame_rate": 60, "verbosity": "ERROR"}
    with av.open(movie) as file, tempconfig({**settings, "media_dir": str(movie.parent)}):
        file.streams.video[0].thread_type = "AUTO"
        decoded = enumerate(file.decode(video=0))

        def compare(canvas: Canvas, changed: list[Patch]) -> None:
            index, frame = next(decoded)
            if index % _SSIM_EVERY == 0:
                planes.update(canvas.whole, canvas.pixels)
                scores.append(_ssim(planes.frame.to_ndarray()[:1080], frame.to_ndarray()[:1080]))

        scene = scene_class(entry)(given=(entry.facts(lesson), lesson.style))
        scene.renderer.file_writer.add_frame = compare
        scene.shoot()
    return min(scores)


def _ssim(first: Pixels, second: Pixels) -> float:
    a, b = first.astype(np.float32), second.astype(np.float32)
    mean_a, mean_b = uniform_filter(a, 8), uniform_filter(b, 8)
    squares = mean_a**2 + mean_b**2
    variances = uniform_filter(a * a + b * b, 8) - squares
    covariance = uniform_filter(a * b, 8) - mean_a * mean_b
    dark, flat = (0.01 * 255) ** 2, (0.03 * 255) ** 2
    likeness = (2 * mean_a * mean_b + dark) * (2 * covariance + flat)
    return float(np.mean(likeness / ((squares + dark) * (variances + flat))))
