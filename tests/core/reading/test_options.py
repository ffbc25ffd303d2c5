import pytest
from typer.main import get_command

from costbowl.core.errors import InputError
from costbowl.core.lessons.lesson import load_lesson
from costbowl.publish.cli import app
from costbowl.publish.options import reading_keys

from support.tables import ys


def test_every_command_that_reads_data_takes_all_the_reading_options():
    commands = get_command(app).commands.values()
    reading = [names for each in commands if "where" in (names := {p.name for p in each.params})]
    assert len(reading) > 3
    assert all({"missing", "lines", "x2"} <= names for names in reading)


def test_the_lesson_keys_and_the_options_that_replace_them(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,3\n2,-99.90\n3,7\n4,9\n5,oops\n")
    lesson = tmp_path / "a.toml"
    lesson.write_text('data = "a.csv"\nmissing = [-99.9]\nlines = "1-5"')
    assert ys(load_lesson(lesson)) == [3, 7, 9]
    assert ys(load_lesson(lesson, **reading_keys(missing=["oops", "9"], lines="2,4-"))) == [3, 7]
    lesson.write_text("missing = true")
    with pytest.raises(InputError, match=r"missing = \[-999"):
        load_lesson(lesson)
