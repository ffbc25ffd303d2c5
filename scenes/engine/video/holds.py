"""Encodes a still picture without x264, by repeating one coded frame that says "no change".

x264 examines every block of every frame, even of one that it has just seen, and much of a clip
stands still. The repeated frame is x264's own, a P-frame in which every block is skipped. It and
the frames after it only need new numbers in their slice headers (H.264, 7.3.3).
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

# Any frame but a keyframe is one slice: a start code, a byte for its type, and then the header.
_HEADER_AT = 5
_HEADER_BYTES = 2
# In the header, 7 bits that never vary come before frame_num, which has 4 when there is one
# reference frame. With no B-frames it is the header's only count (x264's encoder/set.c).
_NUMBER_BITS = 4
_NUMBER_AT = 8 * _HEADER_BYTES - 7 - _NUMBER_BITS
_NUMBER_FIELD = ((1 << _NUMBER_BITS) - 1) << _NUMBER_AT
_LIKE_A_START_CODE = re.compile(b"\0\0(?=[\0-\3])")


class CodedFrame(NamedTuple):
    """One frame of H.264, with its place in the video."""

    shown: int
    is_key: bool
    content: bytes


def _numbered(frame: bytes, number: int) -> bytes:
    """A P-frame with this frame_num in its slice header."""
    body = frame[_HEADER_AT:].replace(b"\0\0\3", b"\0\0")
    header = int.from_bytes(body[:_HEADER_BYTES]) & ~_NUMBER_FIELD
    header |= (number << _NUMBER_AT) & _NUMBER_FIELD
    body = header.to_bytes(_HEADER_BYTES) + body[_HEADER_BYTES:]
    return frame[:_HEADER_AT] + _LIKE_A_START_CODE.sub(b"\0\0\3", body)


class Holds:
    """Fills the gaps between x264's frames with repeats."""

    def __init__(self, no_change: Callable[[], bytes]) -> None:
        """`no_change` gives the P-frame that follows a keyframe of the same flat picture."""
        self._no_change = no_change
        self._key = self._next = 0

    def interleave(self, frame: CodedFrame) -> Iterator[CodedFrame]:
        """Yields the repeats that come before this frame of x264's, and then it, renumbered."""
        yield from self.repeats_until(frame.shown)
        self._next += 1
        if frame.is_key:
            self._key = frame.shown
            yield frame
        else:
            yield frame._replace(content=_numbered(frame.content, frame.shown - self._key))

    def repeats_until(self, stop: int) -> Iterator[CodedFrame]:
        """Yields a repeat for each frame that is missing before number `stop`."""
        for shown in range(self._next, stop):
            yield CodedFrame(shown, False, _numbered(self._no_change(), shown - self._key))
        self._next = stop
