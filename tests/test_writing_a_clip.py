"""The manual's examples, rendered in a folder of the reader's own."""

import re

import manim
import numpy as np
import pytest

from costbowl.scenes import kit

from support.family import FAMILY
from support.processes import ROOT, frames_of, manim_command, succeed

MANUAL = (ROOT / "docs" / "writing-a-clip.md").read_text("utf-8")
EXAMPLES = {
    re.search(r"class (\w+)", code)[1]: code
    for code in re.findall(r"(?s)```python\n(.*?)```", MANUAL)
}


def render(folder, name, data):
    script = folder / "my_clips.py"
    script.write_text(EXAMPLES[name], "utf-8")
    (folder / "my.csv").write_text(FAMILY[data])
    command = manim_command("-r", "960,540", "--fps", "1", module=script, scene=name)
    succeed(command, folder, {"COSTBOWL_LESSON": "my.csv"})
    return frames_of(next(folder.rglob(f"{name}.mp4")))


def reddish(frame):
    """Where the frame is red or orange, and not yellow or pink."""
    red, green, blue = np.moveaxis(frame.astype(int), 2, 0)
    return (red - green > 60) & (red - blue > 60)


def test_the_annotated_clip_circles_a_dot(tmp_path):
    last = render(tmp_path, "AnnotatedBowl", "builtin")[-1][160:260, :400]
    # The ring is red, where the line is orange.
    red, green, blue = np.moveaxis(last.astype(int), 2, 0)
    ring = np.argwhere((red - green > 100) & (green - blue < 20))
    assert np.ptp(ring, axis=0) == pytest.approx([35, 35], abs=2)
    row, column = (ring.min(axis=0) + ring.max(axis=0)) // 2
    assert last[row - 2 : row + 3, column - 2 : column + 3].min() > 180, "a white dot is inside"


def test_the_new_clip_is_short_and_tilts_a_flat_line(tmp_path):
    assert len(EXAMPLES["BeatTheMean"].splitlines()) < 40
    frames = render(tmp_path, "BeatTheMean", "years")
    flat, best = (np.nonzero(reddish(frames[index][160:440]))[0] for index in (7, -1))
    assert np.ptp(flat) <= 4
    assert np.ptp(best) > 150


def test_the_kit_has_the_manuals_parts_and_hides_nothing_of_manims():
    reference = (ROOT / "docs" / "clip-reference.md").read_text("utf-8")
    table = reference.partition("| Part | Draws |")[2].partition("\n\n")[0]
    parts = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", table)))
    assert len(parts) >= 10
    assert [part for part in parts if not hasattr(kit, part)] == []
    assert not set(kit.__all__) & set(dir(manim))
