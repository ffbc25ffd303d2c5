"""The instruments: a stopwatch with a memory gauge, and what can be read from a movie."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread

import av
import psutil

BENCH, BIN = Path(__file__).parent.absolute(), Path(sys.executable).parent

Row = tuple[object, ...]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def timed(command: Sequence[object], folder: Path, **environment: str) -> Timing:
    """From launch to exit. Memory is the peak of the sum over the process and its workers."""
    started, peak, ended = time.perf_counter(), [0], Event()
    inherited = {key: value for key, value in os.environ.items() if key != "COSTBOWL_LESSON"}
    process = psutil.Popen(
        list(map(str, command)),
        cwd=folder,
        env={**inherited, "XDG_CACHE_HOME": str(folder / "cache"), **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )

    def gauge() -> None:
        family = [process]
        while not ended.wait(0.1 if len(peak) > 10 else 0.02):
            try:
                # Finding the workers takes time from the cores that are being timed.
                if len(peak) % 5 == 0:
                    family = [process, *process.children(recursive=True)]
                peak.append(sum(member.memory_info().rss for member in family))
            except psutil.Error:
                peak.append(0)

    Thread(target=gauge).start()
    output, errors = process.communicate()
    seconds = time.perf_counter() - started
    ended.set()
    if process.returncode:
        raise RuntimeError(f"{command} failed:\n{(output + errors).decode()[-2000:]}")
    return Timing(seconds, max(peak) / 1e6, output.decode())


def render(script: Path, scene: str, folder: Path, *options: str) -> tuple[Timing, Path]:
    """`manim render`, in a new folder."""
    folder.mkdir()
    command = [BIN / "manim", "render", "--silent", "--disable_caching", *options, script, scene]
    return timed(command, folder), next(folder.rglob(f"{scene}.mp4"))


def length_of(movie: Path) -> float:
    with av.open(movie) as file:
        return (file.duration or 0) / av.time_base


def stock_encoding(movie: Path) -> float:
    """The CPU time, over all threads, that x264 takes for these frames as stock Manim sets it."""
    with av.open(movie) as file:
        video = file.streams.video[0]
        started = time.process_time()
        for _ in file.decode(video):
            pass
        decoding = time.process_time() - started
        file.seek(0)
        x264 = av.CodecContext.create("libx264", "w")
        x264.width, x264.height, x264.pix_fmt = video.width, video.height, "yuv420p"
        x264.framerate, x264.time_base = video.base_rate, video.time_base
        x264.options = {"preset": "medium", "crf": "23"}
        started = time.process_time()
        for frame in file.decode(video):
            frame.pict_type = av.video.frame.PictureType.NONE
            x264.encode(frame)
        x264.encode(None)
    return time.process_time() - started - decoding
