import json
import re
import tomllib
from fractions import Fraction

import pytest
from babel.numbers import format_decimal

from costbowl.core.errors import InputError
from costbowl.core.lessons.lesson import find_inputs, load_lesson, read_lesson
from costbowl.core.lessons.words_file import script_of
from costbowl.core.text.breaks import lines_of
from costbowl.core.text.extraction import our_messages
from costbowl.core.text.markup import Dialect, literal
from costbowl.core.text.messages import Phrasebook, messages
from costbowl.core.text.numbers import paired, written
from costbowl.core.text.speech import sentences, spoken
from costbowl.publish.fit_report import fit_as_json
from costbowl.publish.manifest import Beat
from costbowl.publish.subtitles import webvtt

from support.family import lesson_of
from support.languages import LINES, OURS, translation_faults

say = messages("Demo")


def dialect(language, **texts):
    """Ids are written with __ for their dot."""
    forms = {
        key.replace("__", "."): text if isinstance(text, dict) else {"other": text}
        for key, text in texts.items()
    }
    return Dialect(phrasebook=Phrasebook(language, forms))


@pytest.fixture
def lesson_file(tmp_path):
    def write(lines, words=None, data=None):
        for key, name, text in (("words", "words.toml", words), ("data", "data.csv", data)):
            if text is not None:
                (tmp_path / name).write_text(text, encoding="utf-8")
                lines += f'\n{key} = "{name}"'
        (tmp_path / "lesson.toml").write_text(lines, encoding="utf-8")
        return tmp_path / "lesson.toml"

    return write


@pytest.mark.parametrize("language", OURS)
def test_our_translation_is_whole_and_up_to_date(language):
    faults = list(translation_faults(language))
    assert not faults, "\n".join(["Run `make translations`.", *faults[:20]])


@pytest.mark.parametrize("language", [*OURS, "en-GB", "es-MX", "pl", "hi"])
def test_a_number_is_written_as_babel_writes_it(language):
    for text in ("0.4464", "12345", "100000.25", "9876543210.125"):
        theirs = format_decimal(text, locale=language.replace("-", "_"), decimal_quantization=False)
        assert dialect(language).plain(written(Fraction(text))) == theirs


@pytest.mark.parametrize(
    ("language", "markup", "text"),
    [
        ("de", paired("2", "2.45"), "(2; 2,45)"),
        ("de-CH", "1,234,567.5", "1'234'567.5"),
        ("de", "@pair", "(w; b)"),
        ("zh", paired("2", "2.45"), "(2, 2.45)"),
        ("de", "1950, 1.5 × 10⁷.", "1950, 1,5 × 10⁷."),
        ("fr", "99.99%", "99,99\xa0%"),
        ("tr", "99.99%", "%99,99"),
        ("de", literal("PM2.5 (1,000 t)"), "PM2.5 (1,000 t)"),
        ("zh", "斜率。 截距。", "斜率。截距。"),
    ],
)
def test_marks_follow_the_language(language, markup, text):
    assert dialect(language).plain(markup) == text


def test_typed_digits_stay_as_typed_however_often_they_are_worded():
    german = dialect("de", Demo__a="1.000 oder 0,125 oder 5%: {share}%, {x},{y}")
    markup = say("a", "", share="0.5", x="1", y="234")
    assert german.plain(german.worded(markup)) == "1.000 oder 0,125 oder 5%: 0,5\xa0%, 1,234"


@pytest.mark.parametrize(
    ("language", "singular"), [("fr", ["0", "1", "1.5"]), ("de", ["1"]), ("es-MX", ["1"])]
)
def test_each_language_has_its_own_singular(language, singular):
    plain = dialect(language, Demo__a={"one": "one", "other": "other"}).plain
    counts = ["0", "1", "1.5", "2", "1,000,000", "≈ 1.23 × 10¹⁵"]
    assert [count for count in counts if plain(say("a", "", count=count)) == "one"] == singular


def test_chinese_breaks_with_no_punctuation_astray_and_no_number_cut():
    text = "直线（最好的）代价是0.4464，对吗？“是”。"
    for width in range(2, len(text)):
        lines = lines_of(text, width)
        assert "".join(lines) == text
        assert not any(line[0] in "），？”。" or line[-1] in "（“" for line in lines)
        assert any("0.4464" in line for line in lines)
        assert max(map(len, lines)) <= max(width, len("0.4464，"))


@pytest.mark.parametrize(
    ("language", "markup", "words"),
    [
        ("es", "@xbar ≈ −21.05", "x .+ aproximadamente.* menos veintiuno coma cero cinco"),
        ("fr", "@J = 12,080.5", "J .*égal.* douze mille quatre-vingts virgule cinq"),
        ("de", "@J = 12,021.5", "J .*gleich zwölftausendeinundzwanzig Komma fünf"),
        ("zh", "@J = −105.05", "J 等于负一百零五点零五"),
        ("zh", "95%", "百分之九十五"),
    ],
)
def test_numbers_and_signs_are_spoken_in_the_language(language, markup, words):
    ours = lesson_of("builtin", LINES[language]).style.dialect()
    assert re.fullmatch(words, spoken(markup, ours))


def test_the_newer_symbols_are_spoken_in_english():
    own = Dialect(input="u", letters=(("cost", "RSS"),))
    said = spoken("@w, @Rsquared = 5%, @lambda, @Jof, @gradJ, (1.5, 2)", own)
    assert said == (
        "w u, R squared equals five percent, lambda, R S S of w u and b u, "
        "the gradient of R S S, one point five, two"
    )
    assert spoken(str(10**20), own) == "one" + " zero" * 20
    assert sentences("一。二？三。") == ["一。", "二？", "三。"]


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ('language = "Spanish"', 'a code such as "es"'),
        ('language = "ar"', "right to left"),
        ('language = "pl"', "costbowl script"),
        ('language = "zh-TW"', "costbowl script"),
        ('language = "zh"', "apt install fonts-wqy-microhei"),
        ('language = "zh"\nfont = "DejaVu Sans"', "apt install fonts-wqy-microhei"),
        ('language = "es"\nnarration = true', "such as es_ES-davefx-medium"),
        ('narration = true\nvoice = "de_DE-thorsten-medium"', 'speaks "de"'),
    ],
)
def test_what_a_language_lacks_is_one_message(lesson_file, lines, says):
    with pytest.raises(InputError, match=says):
        load_lesson(lesson_file(lines))


def test_a_chinese_subtitle_breaks_at_a_pause():
    beat = Beat(start=0, end=3, caption="一个点，无数条直线。哪条直线最能拟合一个点？")
    assert webvtt([beat]).splitlines()[-2:] == ["一个点，无数条直线。", "哪条直线最能拟合一个点？"]


def test_a_voice_in_a_file_is_known_by_its_settings(lesson_file, tmp_path):
    (tmp_path / "mine.onnx").touch()
    (tmp_path / "mine.onnx.json").write_text('{"espeak": {"voice": "es-419"}}')
    lines = 'narration = true\nvoice = "mine.onnx"\nlanguage = '
    assert load_lesson(lesson_file(lines + '"es-MX"')).style.voice
    with pytest.raises(InputError, match='speaks "es"'):
        load_lesson(lesson_file(lines + '"fr"'))


def test_a_teachers_words_lie_over_ours(lesson_file):
    ours = load_lesson(lesson_file('language = "de"')).style.phrasebook
    script = script_of(our_messages().values(), ours, [])
    assert not load_lesson(lesson_file('language = "de"', script)).style.phrasebook.own
    book = load_lesson(lesson_file('language = "de"', 'OneDot.title = "Eins"')).style.phrasebook
    assert book.texts == {**ours.texts, "OneDot.title": {"other": "Eins"}}
    assert book.without_own() == ours


def test_a_teacher_is_told_what_is_missing_or_out_of_date(lesson_file):
    script = script_of(our_messages().values(), Phrasebook(), ["OneDot"])
    stamp = tomllib.loads(script)["made_from"]["OneDot"]["title"]
    words = script.replace(our_messages()["OneDot.title"].english["other"], "Jeden punkt")
    lesson = load_lesson(lesson_file('language = "pl"', words))
    book = lesson.style.phrasebook
    assert ("OneDot.question" in book.missing, "OneDot.title" in book.missing) == (True, False)
    assert "Not translated" in lesson.notices[0]
    assert not book.stale

    lesson = load_lesson(lesson_file('language = "pl"', words.replace(stamp, "000000")))
    assert "changed since you reworded: OneDot.title." in lesson.notices[1]
    again = script_of(our_messages().values(), lesson.style.phrasebook, [])
    assert again.count("OUT OF DATE") == 1
    assert load_lesson(lesson_file('language = "pl"', again)).style.phrasebook.stale


def test_the_title_and_the_readers_units_are_worded_but_not_in_the_report(lesson_file):
    words = '[supplied]\ntitle = "Prosta"\ndays_since = "dni od {date}"\nyears = "lata"'
    data = "Data,Wiek\n2024-03-01,1 years\n2024-03-05,3 years\n2024-03-09,4 years\n"
    inputs = find_inputs(lesson_file('language = "pl"', words, data))
    lesson = read_lesson(inputs)
    assert lesson.settings.title == "Prosta"
    assert (lesson.x_name, lesson.y_name) == ("Data (dni od 2024-03-01)", "Wiek (years)")
    report = json.loads(fit_as_json(read_lesson(inputs.in_english())))
    assert report == json.loads(fit_as_json(load_lesson(lesson_file("", data=data))))
