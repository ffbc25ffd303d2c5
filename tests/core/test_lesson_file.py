import re
from fractions import Fraction as F

import pytest
from PIL import Image

from costbowl.core.errors import InputError
from costbowl.core.lessons.lesson import BUILTIN, load_lesson
from costbowl.core.lessons.settings import Settings

from support.family import lesson_of


def test_source_is_the_argument_then_the_environment_then_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(load_lesson().data) == 7
    for rows in (1, 2, 3):
        (tmp_path / f"{rows}.csv").write_text("1,2\n" * rows)
    (tmp_path / "lesson.toml").write_text('data = "1.csv"')
    assert len(load_lesson().data) == 1
    monkeypatch.setenv("COSTBOWL_LESSON", "2.csv")
    assert len(load_lesson().data) == 2
    assert len(load_lesson(tmp_path / "3.csv").data) == 3
    monkeypatch.setenv("COSTBOWL_LESSON", "gone.csv")
    with pytest.raises(InputError, match=r"gone\.csv"):
        load_lesson()


def test_numbers_are_exact_and_names_take_units():
    lesson = lesson_of("years", 'rate = 0.1\nx = 1\ny_label = "Rise"\ny_unit = "°C"')
    assert lesson.settings.rate == F(1, 10)
    assert (lesson.x_name, lesson.y_name) == ("Year", "Rise (°C)")


def test_side_examples_belong_to_the_builtin_dots_only():
    assert lesson_of("builtin").settings.column_gap == F("0.85")
    assert lesson_of("years").settings.column_gap is None


def test_the_starter_file_shows_every_key_and_each_is_valid(tmp_path):
    text = re.sub(r"(?m)^# (?=[\w.]+ = |\[)", "", (BUILTIN / "lesson.toml").read_text("utf-8"))
    (tmp_path / "lesson.toml").write_text(
        re.sub(r"(?m)^(sheet|where|font|positive) .*", "", text), "utf-8"
    )
    (tmp_path / "data.csv").write_bytes((BUILTIN / "data.csv").read_bytes())
    (tmp_path / "words.toml").touch()
    (tmp_path / "voice").mkdir()
    Image.new("RGB", (8, 8), "red").save(tmp_path / "crest.png")
    given = load_lesson(tmp_path / "lesson.toml").settings.model_fields_set
    assert given | {"sheet", "where", "font", "positive"} == set(Settings.model_fields)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('notaton = "theta"', 'unknown key "notaton". Did you mean "notation"?'),
        ("start = { w = 0, bb = 1 }", 'unknown key "start.bb"'),
        ('theme = "pink"', "'dark' or 'light'"),
        ("rate = -1", "above 0"),
        ('rate = "fast"', "without quotes"),
        ("rate = 1e999999999", "exponent"),
        ("rate = nan", "finite"),
        ("rates = [1, 2]", "rates = [0.01, 0.2, 0.55]"),
        ("title = ", "not valid TOML"),
        ('font = "DejaVu Sanz"', 'Did you mean "DejaVu Sans"?'),
    ],
)
def test_a_mistake_names_its_cause_and_cure(settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        lesson_of("builtin", settings)
