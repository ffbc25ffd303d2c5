"""What must hold of every clip in the catalogue, on every dataset."""

import ast
import re
from pathlib import Path

import pytest

from costbowl.core.errors import ImpossibleClip
from costbowl.core.lessons.catalogue import catalogue
from costbowl.scenes.base.stage import SAFE

from support.layout import layout_faults
from support.screen import family, numbers, play

ROOT = Path(__file__).parent.parent
every_clip = pytest.mark.parametrize("clip", catalogue())
UNSIGHTLY = re.compile(r"−0(\.0+)?(?![\d.])|[+−] −\d|(?<![\w)])-\d|\de[-+]?\d|\b(nan|inf|None)\b|@")


def audit(screen):
    faults = [fault for shot in screen.beat_ends + screen.shots for fault in layout_faults(shot)]
    assert list(dict.fromkeys(faults)) == []
    strays = [
        mark
        for shot in screen.moving
        for mark in shot.marks
        if not SAFE.grown(0.5).holds(mark.bounds)
    ]
    assert [(mark.kind, mark.bounds) for mark in strays] == []
    assert 20 <= screen.cues[-1].end <= 75
    assert not UNSIGHTLY.search(screen.text), UNSIGHTLY.search(screen.text).string
    if re.search(r"\bJ\b", screen.text):
        assert any("half the mean" in caption for caption in screen.captions)
    if re.search(r"\bu\b", screen.text):
        assert any(re.search(r"\bu = \(?x", caption) for caption in screen.captions)
    assert sum(bool(cue.shows) for cue in screen.cues) >= 2


@family()
@every_clip
def test_clip_is_readable_or_says_why_it_cannot_exist(clip, data):
    try:
        screen = play(clip, data)
    except ImpossibleClip as reason:
        assert data in ("one_row", "equal_x"), "these have no second x; all other data has a bowl"
        assert clip in str(reason)
        assert "\n" not in str(reason)
    else:
        audit(screen)


@every_clip
@pytest.mark.parametrize(
    ("notation", "theme"),
    [
        ("theta", "light"),
        pytest.param("theta", "dark", marks=pytest.mark.sweep),
        pytest.param("wb", "light", marks=pytest.mark.sweep),
    ],
)
def test_clip_keeps_its_figures_in_each_notation_and_theme(clip, notation, theme):
    screen = play(clip, "builtin", f'notation = "{notation}"\ntheme = "{theme}"')
    audit(screen)
    foreign = r"\b[wbm]\b|ŷ" if notation == "theta" else "θ"
    assert not re.findall(foreign, screen.text)
    figures = {shown.value for shown in numbers(play(clip).text) if shown.step < 1}
    assert figures == {shown.value for shown in numbers(screen.text) if shown.step < 1}


@every_clip
def test_other_data_leaves_no_old_figure_in_a_caption(clip):
    def figures(data):
        # The finish line of a race is the same on any data.
        shown = numbers(" ".join(play(clip, data).captions).replace("99.99%", ""))
        return {each.value for each in shown if abs(each.value) >= 100 * each.step}

    assert not figures("builtin") & figures("years") - {100}


@every_clip
def test_no_figure_is_typed_into_a_scene(clip):
    script = ast.parse((ROOT / "scenes" / f"{catalogue()[clip].module}.py").read_text("utf-8"))
    strings = [node.value for node in ast.walk(script) if isinstance(node, ast.Constant)]
    assert [text for text in strings if isinstance(text, str) and re.search(r"\d\.\d", text)] == []


def test_every_scene_file_is_in_the_catalogue_and_has_a_figure_audit():
    modules = {entry.module for entry in catalogue().values()}
    assert {path.stem for path in ROOT.glob("scenes/[a-z]*.py")} == modules
    assert {path.stem[5:] for path in ROOT.glob("tests/figures/test_*.py")} == modules
