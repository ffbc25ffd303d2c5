"""The instruments: a stopwatch with a memory gauge, and what can be read from a movie."""

import atexit
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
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


class Stopwatch:
    """A command that runs only when given a turn. It is timed from launch to exit, less its pauses.

    A machine's speed drifts from minute to minute, so the two sides of a ratio take turns.
    """

    def __init__(
        self, command: Sequence[object], folder: Path, status: int = 0, **environment: str
    ) -> None:
        """`status` is what the command must exit with."""
        self._command, self._folder, self._status = list(map(str, command)), folder, status
        inherited = {key: value for key, value in os.environ.items() if key != "COSTBOWL_LESSON"}
        self._environment = {**inherited, "XDG_CACHE_HOME": str(folder / "cache"), **environment}
        self._family: list[psutil.Process] = []
        self._seconds, self._memory = 0.0, [0]
        self._timing: Timing | None = None
        # If the other side fails, this one must not stay paused for ever.
        atexit.register(self._signal, psutil.Process.kill)

    def run_for(self, seconds: float | None) -> Timing | None:
        """The timing, once the command has ended."""
        if self._timing:
            return self._timing
        started, ended = time.perf_counter(), Event()
        self._go_on()
        Thread(target=self._gauge, args=(ended,)).start()
        try:
            output, errors = self._process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            self._pause()
            return None
        finally:
            self._seconds += time.perf_counter() - started
            ended.set()
        if self._process.returncode != self._status:
            said = (output + errors).decode()[-2000:]
            raise RuntimeError(f"{self._command} exited with {self._process.returncode}:\n{said}")
        self._timing = Timing(self._seconds, max(self._memory) / 1e6, output.decode())
        return self._timing

    def finish(self) -> Timing:
        timing = self.run_for(None)
        assert timing
        return timing

    def _go_on(self) -> None:
        self._signal(psutil.Process.resume)
        if not self._family:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            self._process = psutil.Popen(
                self._command, cwd=self._folder, env=self._environment, **pipes
            )

    def _pause(self) -> None:
        self._process.suspend()
        self._family = [self._process, *self._process.children(recursive=True)]
        self._signal(psutil.Process.suspend)

    def _signal(self, send: Callable[[psutil.Process], None]) -> None:
        for member in self._family:
            with suppress(psutil.NoSuchProcess):
                send(member)

    def _gauge(self, ended: Event) -> None:
        """Memory is the sum over the process and its workers."""
        family: list[psutil.Process] = [self._process]
        while not ended.wait(0.1 if len(self._memory) > 10 else 0.02):
            self._memory.append(0)
            with suppress(psutil.Error):
                # Finding the workers takes time from the cores that are being timed.
                if len(self._memory) % 5 == 0:
                    family = [self._process, *self._process.children(recursive=True)]
                self._memory[-1] = sum(member.memory_info().rss for member in family)


def timed(command: Sequence[object], folder: Path, status: int = 0, **environment: str) -> Timing:
    return Stopwatch(command, folder, status, **environment).finish()


def take_turns(turns: dict[Stopwatch, float]) -> bool:
    """Runs each for its number of seconds, and says whether all have ended."""
    return None not in [watch.run_for(seconds) for watch, seconds in turns.items()]


def manim_render(script: Path, scene: str, folder: Path, *options: str) -> Stopwatch:
    """In a new folder."""
    folder.mkdir()
    command = [BIN / "manim", "render", "--silent", "--disable_caching", *options, script, scene]
    return Stopwatch(command, folder)


def movie_in(folder: Path, scene: str) -> Path:
    return next(folder.rglob(f"{scene}.mp4"))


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
