"""What must hold of every clip in the catalogue, on every dataset."""

from pathlib import Path

import pytest

from costbowl.core.errors import ImpossibleClip
from costbowl.core.lessons.catalogue import catalogue

from support.audit import clip_faults, typed_figures
from support.family import PLAYABLE_CASES, REFUSED, SETTINGS
from support.screen import every_clip, family, numbers, play
from support.teaching import teaching_faults

ROOT = Path(__file__).parent.parent


def audit(screen):
    faults = [*clip_faults(screen), *teaching_faults(screen)]
    assert not faults, "\n".join(faults)


@family(also=PLAYABLE_CASES)
@pytest.mark.parametrize("clip", catalogue())
def test_clip_is_readable_or_says_why_it_cannot_exist(clip, data):
    try:
        screen = play(clip, data)
    except ImpossibleClip as reason:
        assert data in REFUSED.get(clip, ())
        assert clip in str(reason)
        assert "\n" not in str(reason)
    else:
        assert data not in REFUSED.get(clip, ())
        audit(screen)


@every_clip()
@pytest.mark.parametrize(
    "settings",
    [
        pytest.param(
            name,
            marks=() if name in ("beta_sse_observed_own_light", "made_up") else pytest.mark.sweep,
        )
        for name in SETTINGS
        if name != "default"
    ],
)
def test_clip_keeps_its_figures_in_each_notation_theme_and_language(clip, settings):
    screen = play(clip, "builtin", SETTINGS[settings])
    audit(screen)
    lines = SETTINGS[settings].splitlines()
    convention = "\n".join(line for line in lines if line.startswith(("cost", "error")))
    plain = play(clip, "builtin", convention)
    # A negative term is "− 2" in one notation's order, and "−2" in the other's.
    before, after = (numbers(each.text.replace("− ", "−")) for each in (plain, screen))
    figures = {shown.value for shown in before if shown.step < 1}
    assert figures == {shown.value for shown in after if shown.step < 1}


@every_clip()
def test_other_data_leaves_no_old_figure_in_a_caption(clip):
    def figures(data):
        # The finish line of a race is the same on any data.
        shown = numbers(" ".join(play(clip, data).captions).replace("99.99%", ""))
        return {each.value for each in shown if abs(each.value) >= 100 * each.step}

    assert not figures("builtin") & figures("years") - {100}


def test_no_figure_is_typed_into_a_script_a_part_or_a_drawing():
    # The engine writes nothing on screen, and gives its codec decimals.
    paths = set(ROOT.glob("scenes/**/*.py")) - set(ROOT.glob("scenes/engine/**/*.py"))
    typed = {path: typed_figures(path.read_text("utf-8")) for path in paths}
    assert {"parts", "drawings"} <= {path.parent.name for path in typed}
    assert {path: texts for path, texts in typed.items() if texts} == {}


def test_every_scene_file_is_in_the_catalogue_and_has_a_figure_audit():
    modules = {entry.module for entry in catalogue().values()}
    assert {path.stem for path in ROOT.glob("scenes/[a-z]*.py")} == {*modules, "kit"}
    assert {path.stem[5:] for path in ROOT.glob("tests/figures/test_*.py")} >= modules
