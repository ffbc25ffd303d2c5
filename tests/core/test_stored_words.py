"""A words file from the last release, opened after its messages have changed."""

from pathlib import Path

import pytest
from translations import merged, todo

from costbowl.core.errors import InputError
from costbowl.core.lessons import language
from costbowl.core.lessons.lesson import load_lesson
from costbowl.core.lessons.words_file import WordsFile, stamp_of
from costbowl.core.text.extraction import Message

SAVED = (Path(__file__).parents[1] / "released" / "words.toml").read_text("utf-8")
# Since that file: one reworded, one with another value, one new, and two gone.
TODAY = {
    message.id: message
    for message in (
        Message("OneDot.title", {"other": "Can one dot fix a line?"}, {}),
        Message("Prediction.scatter", {"other": "We are off by {size}."}, {"size": "how far"}),
        Message(
            "Prediction.steps", {"one": "{count} step", "other": "{count} steps"}, {"count": "n"}
        ),
    )
}
GERMAN = {"OneDot.title": {"other": "Legt ein Punkt eine Gerade fest?"}}


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "our_messages", lambda: TODAY)
    monkeypatch.setattr(language, "_translation", lambda code: GERMAN if code == "de" else {})

    def lesson(words, code="en"):
        (tmp_path / "words.toml").write_text(words, encoding="utf-8")
        (tmp_path / "lesson.toml").write_text(f'words = "words.toml"\nlanguage = "{code}"')
        return load_lesson(tmp_path / "lesson.toml")

    return lesson


def test_a_saved_script_follows_our_new_english_in_silence(opened):
    lesson = opened(SAVED)
    assert (lesson.style.phrasebook.texts, lesson.notices) == ({}, ())


def test_our_old_translation_follows_our_new_one(opened):
    lesson = opened('OneDot.title = "Ein Punkt, zahllose Geraden"', "de")
    assert (lesson.style.phrasebook.texts, lesson.style.phrasebook.own) == (GERMAN, ())


def test_old_english_in_a_teachers_translation_is_still_missing(opened):
    assert "OneDot.title" in opened(SAVED, "pl").style.phrasebook.missing


def test_the_teachers_texts_stay_and_those_that_cannot_are_named(opened):
    words = SAVED.replace("endless", "many").replace("farther", "further").replace("real", "our")
    lesson = opened(words)
    assert lesson.style.phrasebook.texts == {"OneDot.title": {"other": "One dot, many lines"}}
    assert "changed since you reworded: OneDot.title." in lesson.notices[0]
    assert "no longer appear" in lesson.notices[-1]
    assert ": Prediction.scatter, Prediction.moral." in lesson.notices[-1]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ('OneDot.titel = "One"', 'Did you mean "OneDot.title"'),
        ('Prediction.scatter = "Off by {sise}."', 'Did you mean "size"'),
    ],
)
def test_a_typo_is_still_an_error(opened, words, says):
    with pytest.raises(InputError, match=says):
        opened(words)


def test_a_translator_gets_just_what_is_lacking_and_it_merges_back(tmp_path):
    def read(text):
        (tmp_path / "file.toml").write_text(text, encoding="utf-8")
        return WordsFile.read(tmp_path / "file.toml")

    texts = {"OneDot.title": "Eins", "Prediction.scatter": "Alt", "Prediction.moral": "Weg"}
    ours = WordsFile(
        {key: {"other": text} for key, text in texts.items()},
        dict.fromkeys(texts, "000000") | {"OneDot.title": stamp_of(TODAY["OneDot.title"])},
    )
    lacking = todo(ours, TODAY)
    assert set(read(lacking).texts) == {"Prediction.scatter", "Prediction.steps"}
    assert "# {size}: how far\n# For the older English: Alt" in lacking
    revised = read(lacking.replace("We are off by", "Um").replace("} step", "} Schritt"))
    done = read(merged(ours, revised, TODAY))
    assert [forms["other"] for forms in done.texts.values()] == [
        "Eins",
        "Um {size}.",
        "{count} Schritts",
    ]
    assert not read(todo(done, TODAY)).texts
