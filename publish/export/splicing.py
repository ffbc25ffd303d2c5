"""Joins cuts into one MP4, without encoding video or audio again."""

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

from costbowl.publish.export.footage import AAC_FRAME_SAMPLES, Cut
from costbowl.scenes.engine.audio.sound import SAMPLE_RATE


def open_mp4(path: Path) -> OutputContainer:
    """Opens an MP4 for writing, with its index first so that it plays while it loads."""
    return av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"})


def packet_of(
    stream: Stream, content: bytes, unit: Fraction, start: int, length: int
) -> "av.Packet[Stream]":
    """A keyframe packet of the stream. `start` and `length` count units of `unit` seconds."""
    packet: av.Packet[Stream] = av.Packet(content)
    packet.stream, packet.time_base, packet.is_keyframe = stream, unit, True
    packet.pts, packet.dts, packet.duration = start, start, length
    return packet


class Splice:
    """Cuts to be joined in an open file. Making it adds the streams, and `write` fills them."""

    def __init__(self, file: OutputContainer, cuts: Sequence[Cut]) -> None:
        self._file, self._cuts = file, cuts
        assert len({(cut.footage.header, cut.footage.rate) for cut in cuts}) == 1
        self._video = self._stream_like(cuts[0], "video")
        sounding = next((cut for cut in cuts if cut.footage.audio_packets), None)
        self.audio = self._stream_like(sounding, "audio") if sounding else None

    def write(self, others: Sequence["av.Packet[Stream]"] = ()) -> None:
        """Muxes the cuts' packets and these others, such as subtitles, in order of time."""
        for packet in merge(self._video_packets(), self._audio_packets(), others, key=_decode_time):
            self._file.mux(packet)

    def _stream_like(self, cut: Cut, kind: str) -> Stream:
        with av.open(str(cut.footage.path)) as clip:
            stream: Stream = self._file.add_stream_from_template(getattr(clip.streams, kind)[0])
        return stream

    def _video_packets(self) -> Iterator["av.Packet[Stream]"]:
        count = 0
        for cut in self._cuts:
            shift, unit = count - cut.start, 1 / cut.footage.rate
            for frame in cut.frames:
                packet = packet_of(self._video, frame.content, unit, frame.shown + shift, 1)
                packet.dts, packet.is_keyframe = frame.decoded + shift, frame.is_key
                yield packet
            count += cut.stop - cut.start

    def _audio_packets(self) -> Iterator["av.Packet[Stream]"]:
        """The AAC packets, aligned with each cut's video to within half a packet, 11 ms."""
        if not self.audio:
            return
        packet_rate, unit = Fraction(SAMPLE_RATE, AAC_FRAME_SAMPLES), Fraction(1, SAMPLE_RATE)
        # A decoder needs one packet before the first that is heard.
        first, seconds = -1, Fraction(0)
        for cut in self._cuts:
            shift = round((cut.start / cut.footage.rate - seconds) * packet_rate)
            seconds += cut.seconds
            stop, end = ceil(seconds * packet_rate), ceil(seconds * SAMPLE_RATE)
            for number in range(first, stop):
                content = cut.footage.audio_packets.get(number + shift) or _silence()
                length = (
                    min(AAC_FRAME_SAMPLES, end - number * AAC_FRAME_SAMPLES)
                    if cut is self._cuts[-1]
                    else AAC_FRAME_SAMPLES
                )
                yield packet_of(self.audio, content, unit, number * AAC_FRAME_SAMPLES, length)
            first = stop


def _decode_time(packet: "av.Packet[Stream]") -> float:
    return (packet.dts or 0) * float(packet.time_base or 0)


@cache
def _silence() -> bytes:
    encoder = av.CodecContext.create("aac", "w")
    encoder.sample_rate, encoder.layout, encoder.format = SAMPLE_RATE, "mono", "fltp"
    frame = av.AudioFrame.from_ndarray(
        np.zeros((1, 4 * AAC_FRAME_SAMPLES), np.float32), "fltp", "mono"
    )
    frame.sample_rate = SAMPLE_RATE
    # The first packet also holds the encoder's name.
    return bytes(encoder.encode(frame)[-1])
