"""Encodes frames to one H.264 file, on a thread of its own."""

from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import closing, suppress
from fractions import Fraction
from functools import lru_cache, partial
from pathlib import Path

import av
from av.video.frame import PictureType
from av.video.reformatter import ColorRange

from costbowl.core.errors import InputError
from costbowl.scenes.engine.canvas import PaintedPatches
from costbowl.scenes.engine.job_queue import JobQueue
from costbowl.scenes.engine.video.holds import B_FRAMES, CodedFrame, Holds
from costbowl.scenes.engine.video.planes import Planes, planes_of

_X264_PARAMETERS = (
    # x264's bytes depend on the CPU's instructions, and on its thread count, unless pinned. More
    # threads spend a fifth of their time on each other, and drawing keeps the other cores busy.
    "cpu-independent=1:threads=1:"
    # With a fixed quantiser and a fixed pattern of frames, x264 has no cause to look ahead, which
    # is half its work on a picture that mostly stands still.
    "b-adapt=0:scenecut=0:weightp=0:"
    # B-frames that nothing refers to are the smallest, and their errors go no further. Longer runs
    # of them are slower, and no smaller.
    f"bframes={B_FRAMES}:b-pyramid=none:pbratio=1.8:ref=1:"
    # Flat colours and thin lines gain little from a finer search for their motion.
    "subme=0:me=dia:chroma-me=0:partitions=i4x4:8x8dct=0:"
    # Nearly every block is skipped. CAVLC counts a run of them at once, for an eighth more bytes,
    # and without the deblocking filter and weighted B-frames each is only copied.
    "cabac=0:no-deblock=1:weightb=0"
)
_BT709 = 1
# Drawing and encoding are slow at different moments, so frames wait between them: this many
# whole ones, or more that change less.
FRAMES_AHEAD = 6


def x264_options(height: int) -> dict[str, str]:
    """The options for x264, for a picture of this height."""
    # In a small picture the same thin lines and type have fewer pixels, and show errors sooner.
    quantiser = "24" if height >= 1080 else "21" if height >= 720 else "18"
    return {
        "preset": "veryfast",
        "qp": quantiser,
        "forced-idr": "1",
        "x264-params": _X264_PARAMETERS,
    }


def _try_options(codec: av.VideoCodecContext, chosen: dict[str, str]) -> None:
    # Opening takes away the options that it understands.
    with suppress(av.FFmpegError):
        codec.open()
    if refused := [key for key in chosen if key in codec.options or not codec.is_open]:
        named = ", ".join(f"{key}={chosen[key]}" for key in refused)
        raise InputError(f"x264 does not take {named}. Correct --encoder-option, or leave it out.")


@lru_cache(maxsize=1)
def _no_change(width: int, height: int, rate: Fraction) -> bytes:
    """What x264 writes for a frame that is exactly the one before."""
    codec = av.CodecContext.create("libx264", "w")
    codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
    codec.framerate, codec.time_base = rate, 1 / rate
    codec.options = x264_options(height)
    # Mid-grey is what H.264 predicts from nothing, so the first frame leaves no error to mend.
    grey = av.VideoFrame(width, height, "yuv420p")
    for plane in planes_of(grey):
        plane[:] = 128
    packets = []
    for grey.pts in range(2):
        packets += codec.encode(grey)
    return bytes([*packets, *codec.encode(None)][-1])


class Encoder:
    """Writes an MP4 from frames, each given as the patches that changed since the one before."""

    def __init__(
        self, path: Path, width: int, height: int, rate: Fraction, chosen: dict[str, str]
    ) -> None:
        ours = x264_options(height)
        parameters = ":".join([ours["x264-params"], chosen.get("x264-params", "")]).rstrip(":")
        options = {**ours, **chosen, "x264-params": parameters}
        if chosen.keys() & {"crf", "b"}:
            del options["qp"]
        self._file = av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"})
        self._video = self._file.add_stream("libx264", rate=rate, options=options)
        self._video.width, self._video.height, self._video.pix_fmt = width, height, "yuv420p"
        codec = self._video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        if chosen:
            _try_options(codec, chosen)
        self._planes = Planes(width, height)
        self._planes.frame.time_base = self._tick = 1 / rate
        self._frames = self._written = 0
        # The user's options may change the slice headers, so with any x264 gets every frame.
        self._holds = None if chosen else Holds(partial(_no_change, width, height, rate))
        # The frame that x264 had last, or will have once it is known whether the picture holds.
        self._latest, self._waiting = 0, False
        self._jobs = JobQueue(FRAMES_AHEAD * width * height)

    def add_frame(self, painted: Future[PaintedPatches], area: int, is_key: bool = False) -> None:
        """Queues a frame for encoding. With `is_key` it is a keyframe, where a cut can begin."""
        self._jobs.add(lambda: self._encode(painted.result(), is_key), area)

    def finish(self) -> None:
        """Encodes the frames that are still queued, and completes the file."""
        with closing(self):
            self._jobs.add(self._flush, 0)
            self._jobs.finish()

    def close(self) -> None:
        """Closes the file, and drops any frames that are still queued."""
        self._jobs.close()
        with suppress(OSError, av.FFmpegError):
            self._file.close()

    def _encode(self, painted: PaintedPatches, is_key: bool) -> None:
        """Takes the next frame: encodes it, or repeats the last one if nothing has changed."""
        shown, self._frames = self._frames, self._frames + 1
        changed = self._planes.update(painted)
        if self._holds and shown and not (changed.size or is_key):
            self._submit(PictureType.P)
            self._holds.repeat(self._latest)
            return
        self._submit(PictureType.NONE)
        # x264 copies a frame as it takes it, so one set of planes serves the whole clip.
        if changed.size:
            self._planes.convert(changed)
        self._latest, self._waiting = shown, True
        if is_key:
            self._submit(PictureType.I)

    def _submit(self, kind: PictureType) -> None:
        if self._waiting:
            frame, self._waiting = self._planes.frame, False
            frame.pts, frame.pict_type = self._latest, kind if self._latest else PictureType.I
            self._take(self._video.encode(frame))

    def _take(self, packets: "list[av.Packet[av.VideoStream]]") -> None:
        if not self._holds:
            self._file.mux(packets)
            return
        for packet in packets:
            coded = CodedFrame(packet.pts or 0, packet.is_keyframe, bytes(packet))
            self._write(self._holds.interleave(coded))

    def _write(self, frames: Iterable[CodedFrame]) -> None:
        for frame in frames:
            packet: av.Packet[av.stream.Stream] = av.Packet(frame.content)
            packet.stream, packet.time_base = self._video, self._tick
            # B-frames are shown before the frame that they wait for, so decoding is one ahead.
            packet.pts, packet.dts, packet.duration = frame.shown, self._written - 1, 1
            packet.is_keyframe = frame.is_key
            self._file.mux(packet)
            self._written += 1

    def _flush(self) -> None:
        self._submit(PictureType.NONE)
        self._take(self._video.encode(None))
        if self._holds:
            self._write(self._holds.pending_repeats())
        self._file.close()
