"""Homework's files, read back as Moodle, Canvas and a PDF viewer read them."""

import json
import re
import sys
from contextlib import chdir
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pypdfium2
import pytest

from costbowl import InputError, Lesson
from costbowl.publish.cli import app

from support.processes import contents, succeed

X_NAME, TITLE = "<b>{1:SA:=a}~#$@w&lt;", 'A/B <i>]]> & "#panic()"'
ROWS = {
    "plain": "1,2.1\n2,4\n3.5,5\n6,9.5",
    "tiny": "1000,9e-20\n3000,7e-20\n8000,1e-20",
    "huge": "1,2e24\n2,5e24\n7,9e24",
}
SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
# Moodle's grammar of a gap: an answer ends at ~ # or }, unless \ or & stands before it.
ALTERNATIVE = r"(=|%-?\d+%)?(.+?(?<![\\&])(?<!&amp;)(?=[~#}]|$))(?:#(.*?(?<!\\)(?=[~}]|$)))?"
GAP = re.compile(
    rf"\{{\d*:(NUMERICAL|MULTICHOICE_V|SA):({ALTERNATIVE}(?:~{ALTERNATIVE})*)\}}", re.S
)
MOODLE_NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
# The children that the QTI 1.2 DTD allows, in its order, less those that we never write.
TESTS = "((other|or|and|varequal|vargte|varlte) )+"
QTI_CHILDREN = {
    "questestinterop": "assessment ",
    "assessment": "(section )+",
    "section": "(selection_ordering )?((item|section) )*",
    "selection_ordering": "(selection )*",
    "selection": "(selection_number )?(selection_extension )?",
    "selection_extension": ".*",
    "item": "(itemmetadata )?(presentation )?(resprocessing )*(itemfeedback )*",
    "itemmetadata": "(qtimetadata )*",
    "qtimetadata": "(qtimetadatafield )+",
    "qtimetadatafield": "fieldlabel fieldentry ",
    "presentation": "((material|response_lid|response_str) )+",
    "material": "(mattext )+",
    "response_lid": "render_choice ",
    "response_str": "render_fib ",
    "render_choice": "(response_label )*",
    "render_fib": "(response_label )*",
    "response_label": "(material )*",
    "resprocessing": "outcomes (respcondition )+",
    "outcomes": "(decvar )+",
    "respcondition": "conditionvar (setvar )*(displayfeedback )*",
    **dict.fromkeys(("conditionvar", "or", "and"), TESTS),
    "itemfeedback": "(flow_mat )+",
    "flow_mat": "(material )+",
}


class Shown(HTMLParser):
    """The text that a browser shows, and the tags around it."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, _):
        self.tags.add(tag)
        self.text += "\n" * (tag == "br")

    def handle_data(self, data):
        self.text += data


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path):
    with chdir(tmp_path):
        write_lesson("plain")
        yield


def write_lesson(rows, extra=""):
    Path("data.csv").write_text(f"x,Mark\n{ROWS[rows]}\n")
    keys = f"data = 'data.csv'\ntitle = '{TITLE}'\nx_label = '{X_NAME}'\n{extra}"
    Path("lesson.toml").write_text(keys, "utf-8")


def export(name, count=3):
    app(["export", "quiz", "--variants", str(count), "-o", name], standalone_mode=False)
    return Path(name)


def expected(count=3):
    return json.loads(export("quiz.json", count).read_text("utf-8"))["variants"]


def unit_in(text):
    found = re.search("in units of 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", text)
    return 10.0 ** int(found[1].translate(SUPERSCRIPTS)) if found else 1


def check_marking(question, is_accepted):
    answer, tolerance = question["answer"], question["tolerance"]
    verdicts = [is_accepted(answer + share * tolerance) for share in (-2.1, -0.98, 0, 0.98, 2.1)]
    assert verdicts == [False, True, True, True, False], question


def pages_of(path):
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize("rows", ROWS)
def test_moodle_gets_one_question_a_variant_that_marks_as_the_key_does(rows):
    write_lesson(rows)
    category, *clozes = ElementTree.parse(export("quiz.xml")).getroot()
    levels = re.split("(?<!/)/(?!/)", category.findtext("category/text").rpartition(" [")[0])
    assert [each.replace("//", "/") for each in levels] == ["$course$", "top", f"Homework: {TITLE}"]
    for cloze, variant in zip(clozes, expected(), strict=True):
        html = cloze.findtext("questiontext/text")
        shown, gaps = Shown(GAP.sub("\0", html)), list(GAP.finditer(html))
        assert cloze.get("type") == "cloze"
        assert X_NAME in shown.text
        assert "b" not in shown.tags
        feedback = Shown(cloze.findtext("generalfeedback/text")).text
        before = shown.text.split("\0")[:-1]
        for gap, words, question in zip(gaps, before, variant["questions"], strict=True):
            assert question["text"] in words
            assert question["working"] in feedback
            answers = re.findall(f"~?{ALTERNATIVE}", gap[2], re.S)
            (right,) = (text for mark, text, _ in answers if mark == "=")
            if "choices" in question:
                assert [text for _, text, _ in answers] == question["choices"]
                assert right == question["answer"]
                continue
            assert all(re.fullmatch(f"{MOODLE_NUMBER}:{MOODLE_NUMBER}", a[1]) for a in answers)
            value, margin = map(float, right.split(":"))
            unit = unit_in(words)
            check_marking(
                question, lambda x, v=value, m=margin, u=unit: abs(x / u - v) <= m + 1e-14
            )


def test_other_homework_goes_to_another_category_of_moodle():
    def category(count):
        return ElementTree.parse(export("quiz.xml", count)).findtext("question/category/text")

    first = category(1)
    assert category(2) == first
    write_lesson("plain", "clips = ['RSquared']")
    assert category(1) != first


def test_a_reworded_choice_stays_text_in_a_moodle_gap():
    from costbowl.core.questions.question import Choice, Choices, Question
    from costbowl.core.text.markup import Dialect, literal
    from costbowl.publish.export.quiz.moodle import _part

    text = "=a} <b>~#&amp; & \\"
    key = Choices("right", (Choice(literal(text), literal(text)),))
    (gap,) = GAP.finditer(_part(Dialect(), Question("?", "", key)))
    answers = re.findall(f"~?{ALTERNATIVE}", gap[2], re.S)
    read = {(mark, *(Shown(unescape(each)).text for each in texts)) for mark, *texts in answers}
    assert read == {("=", "right", ""), ("%0%", text, text)}


@pytest.mark.parametrize("rows", ROWS)
def test_canvas_draws_one_of_each_question_and_marks_as_the_key_does(rows):
    write_lesson(rows)
    with ZipFile(export("quiz.zip")) as package:
        resource = ElementTree.fromstring(package.read("imsmanifest.xml")).find(".//{*}resource")
        assert resource.get("type") == "imsqti_xmlv1p2"
        root = ElementTree.fromstring(package.read(resource.get("href")))
    for node in root.iter():
        node.tag = node.tag.partition("}")[2]
    for node in root.iter():
        children = "".join(f"{child.tag} " for child in node)
        assert re.fullmatch(QTI_CHILDREN.get(node.tag, ""), children), node.tag
    assert root[0].get("title") == f"Homework: {TITLE}"
    assert len({item.get("ident") for item in root.iter("item")}) == 30
    by_kind = zip(*(variant["questions"] for variant in expected()), strict=True)
    for group, questions in zip(root.findall("assessment/section/section"), by_kind, strict=True):
        assert group.findtext("selection_ordering/selection/selection_number") == "1"
        for item, question in zip(group.findall("item"), questions, strict=True):
            shown = Shown(item.findtext("presentation/material/mattext"))
            assert question["text"] in shown.text
            assert Shown(item.findtext("itemfeedback//mattext")).text == question["working"]
            # Canvas takes every number in a condition for a right one.
            (right,) = item.iter("varequal")
            if "choices" in question:
                chosen = item.findtext(f".//response_label[@ident='{right.text}']//mattext")
                assert chosen == question["answer"]
                continue
            assert X_NAME in shown.text
            assert "b" not in shown.tags
            low, high = (float(item.findtext(f".//{end}")) for end in ("vargte", "varlte"))
            assert float(right.text) == pytest.approx((low + high) / 2)
            unit = unit_in(shown.text)
            check_marking(question, lambda x, a=low, b=high, u=unit: a <= round(x / u, 4) <= b)


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_student_has_one_page_and_the_key_is_another_file(language):
    write_lesson("plain", f"language = '{language}'")
    sheets, key, variants = pages_of(export("quiz.pdf")), pages_of("quiz-key.pdf"), expected()
    for page, variant in zip(sheets, variants, strict=True):
        assert X_NAME in page
        assert TITLE in page
        assert "±" not in page
        slope = variant["questions"][3]["working"].split()[-1].rstrip(".")
        assert slope in " ".join(key)
    assert language != "en" or all("do not hand out" in page for page in key)


def test_the_key_replaces_only_a_key(tmp_path):
    export("quiz.pdf", 1)
    export("quiz.pdf", 2)
    assert "Variant 2" in " ".join(pages_of("quiz-key.pdf"))
    Path("quiz-key.pdf").write_text("my own notes")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="would replace quiz-key"):
        export("quiz.pdf")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("args", "says"),
    [
        ("quiz -o data.csv", "ending in .xml"),
        ("quiz -o q.xml --variants 0", "1 to 1000"),
        ("quiz -o q.xml --only Ridge", "None of these clips"),
        ("film -o q.mp4 --variants 3", "is for a quiz"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, args, says):
    before = contents(tmp_path)
    with pytest.raises(InputError, match=says):
        app(["export", *args.split()], standalone_mode=False)
    assert contents(tmp_path) == before


def test_another_process_writes_the_same_bytes_without_manim_or_a_site(tmp_path):
    names = ["quiz.xml", "quiz.zip", "quiz.json", "quiz.pdf"]
    for name in names:
        export(name)
    assert Lesson("lesson.toml").quiz(3) == {"variants": expected()}
    before = contents(tmp_path)
    assert set(map(str, before)) == {*names, "quiz-key.pdf", "data.csv", "lesson.toml"}
    script = f"""
import sys, costbowl
from costbowl.publish.cli import app
costbowl.Lesson().figures("WorkedStep"), costbowl.Lesson().quiz(1)
for name in {names}:
    app(["export", "quiz", "--variants", "3", "-o", name], standalone_mode=False)
assert "manim" not in sys.modules
"""
    succeed([sys.executable, "-c", script], tmp_path, {"PYTHONHASHSEED": "7"})
    assert contents(tmp_path) == before
