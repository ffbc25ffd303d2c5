"""Decoded frames of our clips, as images."""

from pathlib import Path

import av
from av.video.reformatter import ColorRange, Colorspace, Interpolation
from PIL import Image

_TRUE_COLOURS = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


def true_colours(frame: av.VideoFrame, size: tuple[int, int]) -> Image.Image:
    """A frame of one of our clips as an image of this size, in the colours that were painted."""
    rgb = frame.reformat(
        *size,
        format="rgb24",
        src_colorspace=Colorspace.ITU709,
        src_color_range=ColorRange.MPEG,
        interpolation=_TRUE_COLOURS,
        threads=1,
    )
    return Image.fromarray(rgb.to_ndarray())


def first_frame(movie: Path) -> Image.Image:
    """The picture that a clip opens on."""
    with av.open(movie) as container:
        frame = next(container.decode(video=0))
        return true_colours(frame, (frame.width, frame.height))
