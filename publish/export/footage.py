"""Reads a built clip's coded packets, and cuts them at its beats without encoding again."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import av
from PIL import Image

from costbowl.publish.export.built_lesson import BuiltLesson
from costbowl.publish.frames import true_colours
from costbowl.publish.manifest import Beat, ClipRecord

# Samples in a packet of AAC.
AAC_FRAME_SAMPLES = 1024


class CodedFrame(NamedTuple):
    """One frame of H.264, with its times of showing and of decoding, counted in frames."""

    shown: int
    decoded: int
    is_key: bool
    content: bytes


class Footage:
    """An MP4's packets: `frames` in the order of decoding, and `audio_packets` by their number."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.frames: list[CodedFrame] = []
        self.audio_packets: dict[int, bytes] = {}
        with av.open(str(path)) as file:
            video = file.streams.video[0]
            assert video.base_rate and video.time_base
            self.rate, self.header = Fraction(video.base_rate), video.codec_context.extradata
            ticks = round(1 / (self.rate * video.time_base))
            for packet in file.demux():
                if packet.pts is None or packet.dts is None:
                    continue
                if packet.stream.type == "audio":
                    self.audio_packets[round(packet.pts / AAC_FRAME_SAMPLES)] = bytes(packet)
                else:
                    times = packet.pts // ticks, packet.dts // ticks
                    self.frames.append(CodedFrame(*times, packet.is_keyframe, bytes(packet)))


@dataclass(frozen=True)
class Cut:
    """A range of a clip's frames. It begins on a keyframe, so it can be decoded alone."""

    footage: Footage
    start: int
    stop: int

    @property
    def frames(self) -> list[CodedFrame]:
        """Its coded frames, in the order of decoding."""
        return self.footage.frames[self.start : self.stop]

    @property
    def seconds(self) -> Fraction:
        """How long it plays."""
        return (self.stop - self.start) / self.footage.rate

    def up_to(self, last: int) -> "Cut":
        """A shorter cut, which ends just before the first keyframe after frame `last`."""
        keys = (at for at, frame in enumerate(self.frames, self.start) if frame.is_key)
        return Cut(self.footage, self.start, next((at for at in keys if at > last), self.stop))

    def first_picture(self) -> Image.Image:
        """Decodes the keyframe that the cut begins with."""
        decoder = av.CodecContext.create("h264", "r")
        decoder.extradata, decoder.thread_count = self.footage.header, 1
        (first,) = *decoder.decode(av.Packet(self.frames[0].content)), *decoder.decode(None)
        return true_colours(first, (first.width, first.height))


def cuts_of(built: BuiltLesson) -> Iterator[tuple[ClipRecord, list[tuple[Beat, Cut]]]]:
    """Yields each clip with its kept beats, and for each beat the cut up to the next."""
    for clip, kept in built.kept_beats():
        footage = Footage(built.folder.absolute() / f"{clip.name}.mp4")
        edges = pairwise([*(beat.frame or 0 for beat in clip.beats), len(footage.frames)])
        spans = zip(clip.beats, edges, strict=True)
        yield clip, [(beat, Cut(footage, *span)) for beat, span in spans if beat in kept]
