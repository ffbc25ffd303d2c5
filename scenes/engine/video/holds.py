"""Encodes a still picture without x264, by repeating one coded frame that says "no change".

x264 examines every block of every frame, even of one that it has just seen, and much of a clip
stands still. The repeated frame is x264's own, a P-frame in which every block is skipped. It and
the frames after it only need new numbers in their slice headers (H.264, 7.3.3).
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

B_FRAMES = 3

# Any frame but a keyframe is one slice: a start code, a byte for its type, and then the header.
_HEADER_AT = 5
_HEADER_BYTES = 4
# In the header, 7 bits that never vary come before frame_num and pic_order_cnt_lsb. x264 takes
# the widths of those two from the number of reference frames and of B-frames (encoder/set.c).
_NUMBER_BITS = 4
_ORDER_BITS = (4 * (B_FRAMES + 2)).bit_length()
_ORDER_AT = 8 * _HEADER_BYTES - 7 - _NUMBER_BITS - _ORDER_BITS
_NUMBER_AT = _ORDER_AT + _ORDER_BITS
_LIKE_A_START_CODE = re.compile(b"\0\0(?=[\0-\3])")


class CodedFrame(NamedTuple):
    """One frame of H.264, with its place in the order of showing."""

    shown: int
    is_key: bool
    content: bytes


def _renumbered(frame: bytes, references: int, pictures: int) -> bytes:
    """Advances a slice header's numbers by so many reference frames and pictures."""
    body = frame[_HEADER_AT:].replace(b"\0\0\3", b"\0\0")
    header = int.from_bytes(body[:_HEADER_BYTES])
    for at, bits, more in (
        (_NUMBER_AT, _NUMBER_BITS, references),
        (_ORDER_AT, _ORDER_BITS, 2 * pictures),
    ):
        field = ((1 << bits) - 1) << at
        header = header & ~field | (header + (more << at)) & field
    body = header.to_bytes(_HEADER_BYTES) + body[_HEADER_BYTES:]
    return frame[:_HEADER_AT] + _LIKE_A_START_CODE.sub(b"\0\0\3", body)


class Holds:
    """Inserts repeated frames among x264's own. A frame that is repeated must be no B-frame."""

    def __init__(self, no_change: Callable[[], bytes]) -> None:
        """`no_change` gives the P-frame that follows a keyframe of the same flat picture."""
        self._no_change = no_change
        self._repeats: Counter[int] = Counter()
        self._key = self._latest = -1
        # Both since the keyframe.
        self._references = self._inserted = 0

    def repeat(self, shown: int) -> None:
        """Notes that this frame is to be shown once more."""
        self._repeats[shown] += 1

    def interleave(self, frame: CodedFrame) -> Iterator[CodedFrame]:
        """Yields any repeats that are due, and then this frame of x264's, renumbered.

        It takes and yields frames in the order of decoding.
        """
        if frame.shown > self._latest:
            yield from self.pending_repeats()
            self._latest = frame.shown
            self._references += 1
        if frame.is_key:
            self._key, self._references, self._inserted = frame.shown, 0, 0
        if self._inserted:
            frame = frame._replace(
                content=_renumbered(frame.content, self._inserted, self._inserted)
            )
        yield frame

    def pending_repeats(self) -> Iterator[CodedFrame]:
        """Yields the repeats of the latest frame, which must follow the B-frames before it."""
        for shown in range(self._latest + 1, self._latest + 1 + self._repeats.pop(self._latest, 0)):
            content = _renumbered(self._no_change(), self._references, shown - self._key - 1)
            self._references += 1
            self._inserted += 1
            yield CodedFrame(shown, False, content)
