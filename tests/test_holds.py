"""Still frames are written without x264. FFmpeg's decoder, at its strictest, is the judge."""

import random
from concurrent.futures import Future
from fractions import Fraction

import av
import numpy as np
import pytest
from av.bitstream import BitStreamFilterContext

from costbowl.scenes.engine.canvas import Patch
from costbowl.scenes.engine.video.encoder import Encoder

WIDTH, HEIGHT = 160, 90
WHOLE = Patch(0, 0, WIDTH, HEIGHT)


def picture(step):
    pixels = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    pixels[20:50, step * 7 % 130 :][:, :30] = 255
    return pixels


def film(path, moves, keys, options=None):
    """Returns the step that each frame shows."""
    encoder = Encoder(path, WIDTH, HEIGHT, Fraction(30), options or {})
    steps = np.cumsum(moves)
    for index, (moved, step) in enumerate(zip(moves, steps, strict=True)):
        (prints := Future()).set_result({WHOLE: picture(step)} if moved else {})
        encoder.add_frame(prints, WHOLE.area * moved, index in keys)
    encoder.finish()
    return steps


def story(seed):
    dice, moves = random.Random(seed), [True]
    for _ in range(seed * 4):
        moves += [True] * dice.choice([0, 1, 2, 5, 6, 7, 40])
        moves += [False] * dice.choice([0, 1, 2, 3, 17, 70])
    return moves, {0, *dice.sample(range(len(moves)), seed)}


@pytest.mark.parametrize("options", [{}, {"bf": "0", "refs": "4"}])
@pytest.mark.parametrize("seed", range(8))
def test_every_frame_shows_its_picture_at_its_time(tmp_path, seed, options):
    moves, keys = story(seed)
    steps = film(tmp_path / "a.mp4", moves, keys, options)
    with av.open(tmp_path / "a.mp4") as file:
        video = file.streams.video[0]
        video.codec_context.options = {"err_detect": "explode+bitstream+compliant+aggressive"}
        frames = list(file.decode(video))
        assert video.duration * video.time_base == Fraction(len(moves), 30)
    assert [frame.pts * frame.time_base * 30 for frame in frames] == list(range(len(moves)))
    assert keys <= {index for index, frame in enumerate(frames) if frame.key_frame}
    for frame, step in zip(frames, steps, strict=True):
        error = frame.to_ndarray(format="gray").astype(int) - picture(step)[..., 0]
        assert np.abs(error).mean() < 1


def test_slice_headers_count_as_the_standard_says(tmp_path):
    """FFmpeg forgives a gap in the numbers, where a phone's decoder may not."""
    film(tmp_path / "a.mp4", *story(7))
    level = av.logging.get_level()
    av.logging.set_level(av.logging.INFO)
    try:
        with av.open(tmp_path / "a.mp4") as file, av.logging.Capture() as log:
            video = file.streams.video[0]
            tracer = BitStreamFilterContext("trace_headers", video)
            packets = [packet for packet in file.demux(video) if packet.size]
            frames = [(each.pts * each.time_base * 30, each.is_keyframe) for each in packets]
            for packet in packets:
                tracer.filter(packet)
    finally:
        av.logging.set_level(level)

    def field(name):
        return [int(line.split()[-1]) for *_, line in log if f" {name} " in line]

    numbers = 16 << field("log2_max_frame_num_minus4")[0]
    orders = 16 << field("log2_max_pic_order_cnt_lsb_minus4")[0]
    headers = zip(field("slice_type"), field("frame_num"), field("pic_order_cnt_lsb"), strict=True)
    for (shown, is_key), (kind, number, order) in zip(frames, headers, strict=True):
        if is_key:
            key, references = shown, 0
        assert (number, order) == (references % numbers, 2 * (shown - key) % orders)
        references += kind % 5 != 1
