"""Converting only what has changed gives the frame that converting all of it would."""

import av
import numpy as np
import pytest
from av.video.reformatter import ColorRange, Colorspace, Interpolation

from costbowl.scenes.engine.canvas import Patch
from costbowl.scenes.engine.video.planes import Planes


@pytest.mark.parametrize("width", [320, 328, 324, 854])
def test_scattered_changes_add_up_to_the_whole_frame(width):
    dice, planes = np.random.default_rng(0), Planes(width, 90)
    pixels = np.zeros((90, width, 4), np.uint8)
    for patch, share in (
        (Patch(32, 32, 96, 64), 1),
        (Patch(0, 0, width, 90), 0.01),
        (Patch(288, 64, width, 90), 0.5),
        (Patch(0, 0, width, 90), 1),
    ):
        part = pixels[patch.top : patch.bottom, patch.left : patch.right]
        chosen = dice.random(part.shape[:2]) < share
        part[chosen] = dice.integers(0, 256, (chosen.sum(), 4))
        planes.convert(planes.update({patch: part.copy()}))
        assert planes.update({patch: part.copy()}).size == 0
        whole = av.VideoFrame.from_ndarray(pixels, format="rgba").reformat(
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA | Interpolation.ACCURATE_RND,
        )
        assert np.array_equal(planes.frame.to_ndarray(), whole.to_ndarray())
