import re

import pytest

from costbowl.publish.manifest import Beat
from costbowl.publish.subtitles import webvtt


def cues_of(caption):
    blocks = webvtt([Beat(start=1, end=9, caption=caption)]).strip().split("\n\n")[1:]
    return [block.splitlines() for block in blocks]


@pytest.mark.parametrize(
    ("caption", "longest"),
    [
        ("Short.", 42),
        (
            "No line can beat this one, whose cost is as low as J ≈ 1.2345 × 10⁷ on these dots. "
            * 2,
            42,
        ),
        ("Every " + "long " * 30 + "sentence ends.", 42),
        ("x" * 100, 42),
        ("每一条直线都有一个代价，代价就是曲面的高度，" * 3 + "最低点就是最佳直线。", 21),
    ],
)
def test_cues_are_two_short_lines_that_fill_the_beat(caption, longest):
    cues = cues_of(caption)
    lines = [line for cue in cues for line in cue[1:]]
    assert all(len(cue) in (2, 3) for cue in cues)
    assert max(map(len, lines)) <= longest
    assert "".join(lines).replace(" ", "") == caption.replace(" ", "")
    assert not [line for line in lines if re.search("^[≈×]|[≈×]$", line)]
    times = [time for cue in cues for time in cue[0].split(" --> ")]
    assert (times[0], times[-1]) == ("00:00:01.000", "00:00:09.000")
    assert times[1:-1:2] == times[2::2]
    assert times == sorted(times)


def test_a_cue_ends_with_its_sentence():
    first, second = (
        "Off the track it misses, so the walls rise on both sides.",
        "That is a trough, and no bowl at all.",
    )
    assert [" ".join(cue[1:]) for cue in cues_of(f"{first} {second}")] == [first, second]
