"""The lesson files that `costbowl init --course` writes."""

import pytest

from costbowl.core.lessons.catalogue import entries_of, sections_of
from costbowl.core.lessons.lesson import BUILTIN, load_lesson
from costbowl.publish.build.plan import make_plan
from costbowl.publish.starter import write_starter

from support.audit import clip_faults
from support.family import FAMILY
from support.processes import costbowl_command, run
from support.screen import Screen

COURSES = sorted(file.stem for file in (BUILTIN / "courses").iterdir())
# How each writes the starter data's line, and the last point that its Recap recalls.
ENDINGS = {
    "school": ("ŷ ≈ 1.14x + 1.05", "Check the residuals"),
    "statistics": ("ŷ ≈ 1.05 + 1.14x", "Test on new dots"),
    "machine-learning": ("ŷ ≈ 1.14x + 1.05", "Bend it for yes or no"),
}


def lesson_in(folder, course, data=None):
    if data:
        (folder / "data.csv").write_text(FAMILY[data], "utf-8")
    write_starter(folder, course)
    return load_lesson(folder / "lesson.toml")


@pytest.mark.parametrize("course", COURSES)
def test_init_writes_a_course_of_10_to_14_clips_with_each_heading_once(tmp_path, course):
    assert run(costbowl_command("init", "--course", course), tmp_path).returncode == 0
    names = list(entries_of(load_lesson(tmp_path / "lesson.toml").settings))
    assert 10 <= len(names) <= 14
    assert names[-1] == "Recap"
    parts = [section.part for section in sections_of(names)]
    assert parts == sorted(set(parts))


def test_an_unknown_course_names_the_known_ones_and_writes_nothing(tmp_path):
    done = run(costbowl_command("init", "--course", "physics"), tmp_path)
    assert done.returncode == 2
    assert all(course in done.stderr for course in COURSES)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("data", [None, "years"])
@pytest.mark.parametrize("course", COURSES)
def test_every_clip_is_possible_on_the_starter_and_on_two_other_columns(tmp_path, course, data):
    lesson = lesson_in(tmp_path, course, data)
    assert make_plan(lesson, None, None).selected == list(lesson.settings.clips)


@pytest.mark.parametrize("course", COURSES)
def test_recap_ends_the_course_in_its_own_notation(tmp_path, course):
    screen = Screen.of("Recap", lesson_in(tmp_path, course), "builtin")
    equation, last_point = ENDINGS[course]
    assert equation in screen.captions[-1]
    assert f"6. {last_point}" in screen.closing_text


@pytest.mark.sweep
@pytest.mark.parametrize("course", COURSES)
def test_every_clip_passes_the_audit_in_the_courses_notation(tmp_path, course):
    lesson = lesson_in(tmp_path, course)
    for name in lesson.settings.clips:
        assert not list(clip_faults(Screen.of(name, lesson, "builtin"))), name
