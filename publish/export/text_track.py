"""Subtitles inside an MP4, as 3GPP timed text."""

import mmap
import struct
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer
from av.stream import Stream

from costbowl.publish.export.splicing import packet_of
from costbowl.publish.manifest import Beat
from costbowl.publish.subtitles import timed_cues

_MILLISECOND = Fraction(1, 1000)
# FFmpeg's encoder makes the track's description from an ASS header: white, low and centred.
_HEADER = b"""[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment
Style: Default,Arial,16,&Hffffff,&H0,2
"""
_ENABLED = 1


def add_subtitles(
    file: OutputContainer, beats: list[Beat], language: str
) -> list["av.Packet[Stream]"]:
    """Adds a subtitle track to the file, and returns its packets for the caller to mux.

    They are made here because FFmpeg's encoder would read braces in a caption as styles.
    """
    track: Any = file.add_stream("mov_text")
    track.codec_context.subtitle_header = _HEADER
    track.time_base = track.codec_context.time_base = _MILLISECOND
    track.metadata["language"] = language
    packets = []
    for times, text in (cue for beat in beats for cue in timed_cues(beat)):
        start, end = (round(time * 1000) for time in times)
        sample = struct.pack(">H", len(text.encode())) + text.encode()
        packets.append(packet_of(track, sample, _MILLISECOND, start, end - start))
    return packets


def switch_off_subtitles(path: Path) -> None:
    """Clears the "enabled" flag of an MP4's subtitle track, which FFmpeg always sets."""
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as content:

        def boxes(within: slice, *names: bytes) -> Iterator[slice]:
            at = within.start
            while at < within.stop:
                size, name = struct.unpack_from(">I4s", content, at)
                if name == names[0]:
                    inside = slice(at + 8, at + size)
                    yield from boxes(inside, *names[1:]) if names[1:] else [inside]
                at += size

        # The index comes before the media, whose box may be too large for this kind of size.
        for track in boxes(next(boxes(slice(0, len(content)), b"moov")), b"trak"):
            if content[next(boxes(track, b"mdia", b"hdlr"))][8:12] == b"sbtl":
                content[next(boxes(track, b"tkhd")).start + 3] &= ~_ENABLED
