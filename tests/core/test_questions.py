from importlib import import_module
from inspect import getmembers, isgeneratorfunction
from pkgutil import iter_modules

import pytest

from costbowl.core import questions
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.questions.by_clip import QUESTIONS, questions_for

from support.family import lesson_of


def review(clips, data="builtin", settings=""):
    lesson = lesson_of(data, settings)
    plain = lesson.style.dialect().plain
    return " ".join(
        plain(text) for q in questions_for(lesson, clips) for text in (q.asks, q.explanation)
    )


def test_a_lesson_gets_the_questions_of_its_clips_in_their_order():
    both = review(["UpdateRule", "MyOwn", "OneDot"])
    assert both == f"{review(['UpdateRule'])} {review(['OneDot'])}"
    assert "single dot" in both
    assert "square" not in both


@pytest.mark.parametrize(
    ("clip", "data", "settings", "says", "never"),
    [
        ("StochasticDescent", "builtin", "", "pull different ways", "nothing jitters"),
        ("StochasticDescent", "celsius", "", "nothing jitters", "pull different ways"),
        ("BestLine", "builtin", "", "J ≈ 0.446.", "Yes"),
        ("BestLine", "builtin", 'cost = "mse"', "J ≈ 0.893.", "Yes"),
        ("BestLine", "celsius", "", "every residual is 0", "No."),
        ("Prediction", "builtin", "", "Growth (cm) is higher by ≈ 1.14.", "far from"),
        ("Prediction", "years", "", "far from this data", "lower by"),
        ("Prediction", "falling", "", "y is lower by", "y is higher"),
        ("Prediction", "constant_y", "", "same prediction", "higher by"),
        ("RSquared", "builtin", "", "≈ 49.2%", "Nothing"),
        ("RSquared", "two_rows", "", "always lie on a line", "%"),
        ("Ridge", "builtin", "", "shrinks toward 0", "tie"),
        ("Ridge", "equal_x", "", "all slopes tie", "shrinks"),
        ("Ridge", "constant_y", "", "flat already", "shrinks"),
        ("SlopeFormula", "equal_x", "", "Many lines tie", "the best line"),
        ("BowlDescent", "equal_x", "", "trough", "one lowest point"),
        ("GradientSlice", "builtin", "", "the ½ cancels", "come from"),
        ("GradientSlice", "builtin", 'cost = "mse"', "2 in the gradient", "½"),
        ("SquaredErrors", "builtin", 'cost = "sse"', "It doubles", "Nothing"),
        ("ResidualPlot", "builtin", "", "too few dots", "No clear"),
        ("ResidualPlot", "rows_200", "", "does not prove", "too few"),
        ("ResidualPlot", "perfect", "", "passes through the dots", "too few"),
        ("Outlier", "builtin", "", "between about 0.88 and 1.52", "Nothing"),
        ("Outlier", "outlier", "", "(2.5, 950)", "one dot is"),
        ("Outlier", "perfect", "", "Nothing", "slope goes"),
        ("Outlier", "x,y\n1,1\n1,2\n5,4\n", "", "no best line", "slope goes"),
        (
            "Outlier",
            "x,y\n1,1\n2,2\n3,3\n4,9\n5,5\n6,6\n7,7\n",
            "",
            "keeps its slope",
            "slope goes",
        ),
        ("SlopeUncertainty", "builtin", "", "−0.19 to 2.48", "causes"),
        ("SlopeUncertainty", "rows_200", "", "causes", "in doubt"),
        ("SlopeUncertainty", "outlier", "", "in doubt", "causes"),
        ("TwoWorlds", "builtin", "", "Negative", "Positive"),
        ("TwoWorlds", "builtin", 'error = "observed-predicted"', "y − ŷ", "Negative"),
        ("TwoWorlds", "builtin", 'notation = "beta"', "β₁ and β₀", " w "),
    ],
)
def test_answers_follow_the_data_and_the_convention(clip, data, settings, says, never):
    text = review([clip], data, settings)
    assert says in text
    assert never not in text


def test_every_clip_but_the_shortcut_has_questions():
    assert [name for name in catalogue() if not review([name])] == ["SpreadShortcut"]


def test_a_misspelt_clip_is_an_error(monkeypatch):
    monkeypatch.setitem(QUESTIONS, "Rigde", QUESTIONS["Ridge"])
    with pytest.raises(LookupError, match=r"Rigde.*Ridge"):
        review(["OneDot"])


def test_every_question_that_is_written_belongs_to_a_clip():
    names = [f"{questions.__name__}.{each.name}" for each in iter_modules(questions.__path__)]
    written = {
        function
        for module in map(import_module, names)
        for name, function in getmembers(module, isgeneratorfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }
    assert written == set(QUESTIONS.values())
