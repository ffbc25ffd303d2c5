"""An SVG's filters can take a minute to draw, so a logo is drawn only when needed, and once."""

import pickle

import pytest

import costbowl
from costbowl.core.errors import InputError
from costbowl.core.lessons import logo
from costbowl.core.lessons.lesson import load_lesson

from support.exports import command, export
from support.site import short_course

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="5" fill="red"/></svg>'


@pytest.fixture
def crested(tmp_path):
    (tmp_path / "crest.svg").write_text(SVG)
    return short_course(tmp_path, ["Blank"], 'logo = "crest.svg"')


@pytest.fixture
def drawn(monkeypatch):
    paths, read = [], logo.read_logo
    monkeypatch.setattr(logo, "read_logo", lambda path: paths.append(path) or read(path))
    return paths


def test_what_shows_no_logo_draws_none(crested, drawn):
    for args in (["fit"], ["script"], ["list", "lesson.toml"]):
        assert command(crested, *args)
    assert costbowl.Lesson(crested.lesson).fit()
    assert drawn == []


def test_a_build_draws_it_once_and_one_with_nothing_to_do_never(crested, drawn):
    for _ in range(2):
        export(crested, "scorm", "lesson.zip")
        assert len(drawn) == 1


def test_a_worker_gets_it_ready_made(crested, drawn):
    style = load_lesson(crested.lesson).style
    pixels = style.logo.pixels.tobytes()
    assert pickle.loads(pickle.dumps(style)).logo.pixels.tobytes() == pixels
    assert len(drawn) == 1


def test_a_still_refuses_a_logo_that_is_no_picture(crested):
    (crested.folder / "crest.svg").write_text("not a picture")
    with pytest.raises(InputError, match="cannot be read as a picture"):
        command(crested, "still", "Blank", "-o", "still.png")
