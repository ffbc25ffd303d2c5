"""Answering the review questions, and the score that an LMS gets for them."""

import json
from fractions import Fraction

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.questions.by_clip import questions_for
from costbowl.core.questions.question import Number
from costbowl.core.text.marks import marks_of
from costbowl.publish.page.playgrounds import number_punctuation
from costbowl.publish.page.rendering import script

from support.browser import in_the_browser
from support.exports import export
from support.family import lesson_of
from support.pages import records, visit, written
from support.site import Course

pytestmark = in_the_browser

_SUBCLASSES = """
from costbowl.scenes.kit import Clip
from costbowl.scenes.one_dot import OneDot
from costbowl.scenes.two_worlds import TwoWorlds


class Brief:
    def construct(self):
        self.tell("Hello.")


class Worlds(Brief, TwoWorlds): ...
class Dot(Brief, OneDot): ...
class DotAgain(Dot): ...
class Plain(Brief, Clip): ...
"""


@pytest.fixture(scope="module")
def derived(tmp_path_factory):
    """A lesson of a teacher's subclasses, with two questions in Worlds and one in Dot."""
    clips = [f"mine.py:{name}" for name in ("Worlds", "Dot", "DotAgain", "Plain")]
    course = Course(tmp_path_factory.mktemp("derived")).start(clips)
    (course.folder / "mine.py").write_text(_SUBCLASSES)
    course.build()
    return course


def answer(page, name, given):
    """Chooses or types it, and gives the reply."""
    form = page.locator(f"form[data-name={name}]")
    # A count does not wait, and finds nothing in a stop that is still hidden.
    expect(form).to_be_visible()
    if form.get_by_role("textbox").count():
        form.get_by_role("textbox").fill(given)
    else:
        form.get_by_label(given, exact=True).check()
    form.get_by_role("button").click()
    return form.get_by_role("status")


def test_subclasses_keep_their_questions_and_share_them_once(tab, derived, serve):
    tab.goto(f"{serve(derived.site).url}#review-1")
    names = tab.locator("form.question").evaluate_all("all => all.map(form => form.dataset.name)")
    assert names == ["point", "error", "one_dot"]
    expect(tab.get_by_text("One whole line")).to_be_hidden()
    expect(tab.locator("#review-1").get_by_text("Show the answer").first).to_be_hidden()
    answer(tab, "one_dot", "None")
    tab.get_by_role("link", name="Watch again").click()
    expect(tab.locator("#Dot")).to_be_visible()


def test_a_student_answers_by_keyboard_tries_again_and_is_remembered(tab, derived, serve):
    tab.goto(f"{serve(derived.site).url}#review-1")
    point, error = (tab.locator(f"form[data-name={name}]") for name in ("point", "error"))
    point.get_by_role("button").press("Enter")
    expect(point.get_by_role("status")).to_have_text("Choose an answer first.")
    point.get_by_label("One prediction").press("Space")
    tab.keyboard.press("Enter")
    expect(point.get_by_role("status")).to_contain_text("Try again. A prediction needs an x")
    while not point.get_by_label("One line").is_checked():
        tab.keyboard.press("ArrowDown")
    expect(point.get_by_role("status")).to_be_empty()
    tab.keyboard.press("Enter")
    expect(point.get_by_role("status")).to_contain_text("Right. One whole line")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Tab")
    expect(error.get_by_role("textbox", name="Your answer")).to_be_focused()
    for typed, reply in (("three", "such as −12.5"), ("7", "Try again."), ("3", "the order")):
        tab.keyboard.press("ControlOrMeta+a")
        tab.keyboard.type(f"{typed}\n")
        expect(error.get_by_role("status")).to_contain_text(reply)
    expect(answer(tab, "point", "One prediction")).to_contain_text("Not yet")
    tab.reload()
    expect(point.get_by_label("One line"), "a later wrong try costs nothing").to_be_checked()
    expect(error.get_by_role("textbox")).to_have_value("3")
    expect(tab.locator("#review-1").get_by_text("1 of 3 right")).to_be_visible()
    expect(tab.locator("#contents").get_by_role("img", name="1 of 3 right")).to_have_text("1/3")
    error.get_by_text("Show the answer").press("Enter")
    expect(error.locator("details p")).to_contain_text("5 − 8 = −3")


def test_an_answer_is_marked_afresh_when_the_data_changes(tab, tmp_path):
    clips = records("BestLine")
    visit(tab, written(tmp_path, lesson_of("builtin"), clips), stop="review-1")
    expect(answer(tab, "zero_cost", "No")).to_contain_text("Right.")
    written(tmp_path, lesson_of("perfect"), clips)
    tab.reload()
    expect(tab.locator("form[data-name=zero_cost] .reply")).to_contain_text("Not yet")
    expect(answer(tab, "zero_cost", "Yes")).to_contain_text("Right.")


@pytest.mark.parametrize(("data", "language"), [("prices", "de"), ("tiny", "en"), ("years", "fr")])
def test_the_page_marks_every_answer_as_core_does(tab, tmp_path, data, language):
    lesson = lesson_of(data, f'language = "{language}"')
    plain = lesson.style.dialect().plain
    tab.set_viewport_size({"width": 320, "height": 640})
    visit(tab, written(tmp_path, lesson, records(*catalogue())))
    tries = []
    for question in questions_for(lesson, catalogue()):
        name, key = question.id.partition(".")[2], question.key
        if isinstance(key, Number):
            given = [(str(value), reply) for value, reply in key.wrong]
            given += [(str(key.value + 1_000_001 * key.tolerance), "")]
            given += [(plain(key.right), None), (str(key.value - key.tolerance), None)]
        else:
            given = [(place, each.reply or None) for place, each in enumerate(key.offered)]
        tries += [(name, each, reply, question.explanation) for each, reply in given]
    replies = tab.evaluate(
        """tries => tries.map(([name, given]) => {
          const form = document.querySelector(`form[data-name=${name}]`);
          const { answer } = form.elements;
          if (typeof given == "number") answer[given].checked = true; else answer.value = given;
          form.requestSubmit();
          return [form.dataset.verdict, form.querySelector(".reply").textContent];
        })""",
        [each[:2] for each in tries],
    )
    for (name, given, reply, explanation), (verdict, text) in zip(tries, replies, strict=True):
        assert verdict == ("right" if reply is None else "wrong"), (name, given)
        wanted = plain(explanation if reply is None else reply)
        assert " ".join(wanted.split()) in " ".join(text.split())
    stored = tab.evaluate("Object.entries(localStorage).filter(([key]) => key.endsWith('answers'))")
    (answers,) = (value for key, value in stored if tmp_path.name in key)
    assert len(answers) + len(" ".join(catalogue())) < 3000, "SCORM has room for 4096 characters"
    for stop in tab.locator(".review").evaluate_all("stops => stops.map(stop => stop.id)"):
        visit(tab, tmp_path, stop=stop)
        expect(tab.locator(f"#{stop}")).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") <= 320, stop


TYPED = {
    "en": {
        **{"1,234.5": "1234.5", "1,234": "1234", "2,6": "2.6", "0,125": "0.125", ".5": "0.5"},
        **{" −3 ": "-3", "+3.": "3", "3/2": "1.5", "-1/4": "-0.25", "80%": "0.8", "≈ 2": "2"},
        **{"2e-5": "2e-5", "2.5 × 10⁻⁵": "2.5e-5", "2x10^3": "2000", "1,234,567": "1234567"},
        **dict.fromkeys(["", "-", ".", "1/0", "1/2/3", "1.2.3", "1,23,4", "3 cm", "1e9999"]),
        **dict.fromkeys(["1 1/2", "2 3", "5²", "2*100", "2x105", "1½"]),
    },
    "de": {"1.234,5": "1234.5", "1.234": "1234", "1,234": "1.234", "2.6": "2.6", "0.125": "0.125"},
    "fr": {"1 234,5": "1234.5", "12\u202f345": "12345", "1,234": "1.234", "1.234": "1.234"},
    "zh": {"－１２。５": "-12.5", "１，２３４": "1234"},
    "hi": {"12,34,567.5": "1234567.5"},
}


@pytest.mark.parametrize("language", TYPED)
def test_a_number_is_read_in_the_languages_format(tab, language):
    marks = json.dumps(number_punctuation(marks_of(language)))
    read = tab.evaluate(
        f"""texts => {{ {script("maths/typed")}
        return texts.map(text => readTyped(text, {marks}))
          .map(value => value && `${{value.numerator}}/${{value.denominator}}`); }}""",
        list(TYPED[language]),
    )
    found = dict(zip(TYPED[language], (each and Fraction(each) for each in read), strict=True))
    assert found == {text: value and Fraction(value) for text, value in TYPED[language].items()}


@pytest.mark.sweep
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing_in_an_answered_review(tab, tmp_path, theme):
    lesson = lesson_of("builtin", f'theme = "{theme}"')
    visit(tab, written(tmp_path, lesson, records("TwoWorlds")), stop="review-1")
    answer(tab, "point", "One line")
    answer(tab, "error", "3")
    assert Axe().run(tab).response["violations"] == []


def open_review(lms, stored=None, **core):
    page = lms.visit(stored, **core)
    page.locator("#contents a[href='#review-1']").click()
    return page


def test_an_lms_gets_the_share_that_is_right_and_gives_the_answers_back(lms, derived):
    lms.course = derived
    lms.upload()
    open_review(lms)
    assert lms.leave()["core"]["score"]["raw"] == "", "opening it is no score of 0"

    page = open_review(lms)
    for name, given, score in (("error", "3", 0), ("error", "-3", 33), ("point", "One line", 67)):
        answer(page, name, given)
        lms.tab.wait_for_function(f"stored.core.score.raw === '{score}'")
    stored = lms.leave()
    assert stored["core"]["score"] == {"min": "0", "max": "100", "raw": "67"}
    assert stored["core"]["lesson_status"] == "incomplete"

    page = open_review(lms, stored, lesson_mode="review")
    expect(page.get_by_text("2 of 3 right")).to_be_visible()
    expect(answer(page, "one_dot", "Endlessly many")).to_contain_text("Right.")
    assert lms.leave() is None, "review mode records nothing"

    expect(open_review(lms).get_by_text("0 of 3 right"), "another student").to_be_visible()
    answer(open_review(lms, stored), "one_dot", "Endlessly many")
    lms.tab.wait_for_function("stored.core.score.raw === '100'")


def test_a_package_with_more_questions_takes_no_marks_away(lms, derived):
    lms.course = derived
    lms.upload("--only", "Dot")
    answer(open_review(lms), "one_dot", "Endlessly many")
    lms.tab.wait_for_function("stored.core.score.raw === '100'")
    stored = lms.leave()
    lms.upload()
    page = open_review(lms, stored, score=stored["core"]["score"])
    expect(page.get_by_text("1 of 3 right")).to_be_visible()
    assert lms.leave()["core"]["score"]["raw"] == "100"


def test_a_lesson_without_questions_scores_100_on_completion(lms, derived):
    lms.course = derived
    lms.upload("--only", "Plain")
    lms.visit()
    lms.tab.wait_for_function("stored")
    assert lms.leave()["core"]["score"]["raw"] == ""
    lms.finish(lms.visit(), "Plain")
    lms.tab.wait_for_function("stored.core.score.raw === '100'")
    assert lms.leave()["core"]["lesson_status"] == "completed"


def test_the_handout_has_a_subclasss_questions(derived):
    from pypdfium2 import PdfDocument

    export(derived, "handout", "handout.pdf", "--only", "Dot")
    pages = PdfDocument(derived.folder / "handout.pdf")
    assert any("fit a single dot" in page.get_textpage().get_text_range() for page in pages)
