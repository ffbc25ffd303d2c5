"""Cuts joined into one MP4, with neither picture nor sound encoded again."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from heapq import merge
from math import ceil
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.stream import Stream

from costbowl.publish.export.footage import GRAIN, Cut
from costbowl.scenes.engine.audio.sound import SAMPLE_RATE


def open_mp4(path: Path) -> OutputContainer:
    return av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"})


def packet_of(
    stream: Stream, content: bytes, unit: Fraction, start: int, length: int
) -> "av.Packet[Stream]":
    packet: av.Packet[Stream] = av.Packet(content)
    packet.stream, packet.time_base, packet.is_keyframe = stream, unit, True
    packet.pts, packet.dts, packet.duration = start, start, length
    return packet


class Splice:
    """Adds the streams for these cuts to a file."""

    def __init__(self, file: OutputContainer, cuts: Sequence[Cut]) -> None:
        self._file, self._cuts = file, cuts
        assert len({(cut.footage.header, cut.footage.rate) for cut in cuts}) == 1
        self._video = self._stream_like(cuts[0], "video")
        sounding = next((cut for cut in cuts if cut.footage.grains), None)
        self.audio = self._stream_like(sounding, "audio") if sounding else None

    def write(self, others: Sequence["av.Packet[Stream]"] = ()) -> None:
        for packet in merge(self._pictures(), self._sounds(), others, key=_decoded_at):
            self._file.mux(packet)

    def _stream_like(self, cut: Cut, kind: str) -> Stream:
        with av.open(str(cut.footage.path)) as clip:
            stream: Stream = self._file.add_stream_from_template(getattr(clip.streams, kind)[0])
        return stream

    def _pictures(self) -> Iterator["av.Packet[Stream]"]:
        count = 0
        for cut in self._cuts:
            shift, unit = count - cut.start, 1 / cut.footage.rate
            for frame in cut.frames:
                packet = packet_of(self._video, frame.content, unit, frame.shown + shift, 1)
                packet.dts, packet.is_keyframe = frame.decoded + shift, frame.is_key
                yield packet
            count += cut.stop - cut.start

    def _sounds(self) -> Iterator["av.Packet[Stream]"]:
        """Each cut is placed by its picture, so sound is at most half a grain out, 11 ms, ever."""
        if not self.audio:
            return
        grains_a_second, unit = Fraction(SAMPLE_RATE, GRAIN), Fraction(1, SAMPLE_RATE)
        # A decoder needs one grain before the first that is heard.
        first, seconds = -1, Fraction(0)
        for cut in self._cuts:
            shift = round((cut.start / cut.footage.rate - seconds) * grains_a_second)
            seconds += cut.seconds
            stop, end = ceil(seconds * grains_a_second), ceil(seconds * SAMPLE_RATE)
            for number in range(first, stop):
                content = cut.footage.grains.get(number + shift) or _silence()
                length = min(GRAIN, end - number * GRAIN) if cut is self._cuts[-1] else GRAIN
                yield packet_of(self.audio, content, unit, number * GRAIN, length)
            first = stop


def _decoded_at(packet: "av.Packet[Stream]") -> float:
    return (packet.dts or 0) * float(packet.time_base or 0)


@cache
def _silence() -> bytes:
    encoder = av.CodecContext.create("aac", "w")
    encoder.sample_rate, encoder.layout, encoder.format = SAMPLE_RATE, "mono", "fltp"
    frame = av.AudioFrame.from_ndarray(np.zeros((1, 4 * GRAIN), np.float32), "fltp", "mono")
    frame.sample_rate = SAMPLE_RATE
    # The first packet also holds the encoder's name.
    return bytes(encoder.encode(frame)[-1])
