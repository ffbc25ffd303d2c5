import re
from fractions import Fraction

import pytest

from costbowl.core.lessons.catalogue import catalogue

from support import oracle
from support.family import lesson_of
from support.layout import layout_faults
from support.screen import conventions, family, numbers, play, stated, texts_of


def column(shot, head):
    """The cells under this head, with their sum if they have one."""
    (top,) = [mark for mark in shot.words if re.fullmatch(head, mark.layout.text)][-1:]
    under = [
        mark.layout.text
        for mark in sorted(shot.words, key=lambda mark: mark.origin[1])
        if abs(mark.bounds.right - top.bounds.right) < 14 and mark.origin[1] > top.origin[1]
    ]
    return [numbers(text)[0] for text in under if re.match(r"(Σ . )?−?\d", text)]


def check_column(shot, head, exact, summed=False):
    exact = [*exact, sum(exact)] if summed else exact
    for cell, value in zip(column(shot, head), exact, strict=True):
        assert cell.is_true_of(value, among=max(map(abs, exact)))


def sums(shot):
    """Each line of working with numbers in, as the values of its stages and its last number."""
    texts = [text for text in texts_of(shot) if re.search(r"\d.* [=≈] .*\d|Σ e\^2", text)]
    found = []
    for text in (text for text in texts if re.match(r"J|\(∂|.{1,4}:=", text)):
        stages = [
            stage for stage in re.split("[=≈]", text) if not re.search(r"[^\W\d⁰-⁹¹²³]", stage)
        ]
        found.append(([calculated(stage) for stage in stages if stage.strip()], numbers(text)[-1]))
    return found


def calculated(text):
    """As a student would, from the digits on screen."""
    values = iter(numbers(text.replace("−", "-")))
    python = re.sub(r"[\d,.]+( × 10[⁻⁰¹²³⁴-⁹]+)?", lambda _: repr(next(values).value), text)
    return eval(python.replace("−", "-").replace("×", "*").strip(), {"Fraction": Fraction})


def sign_of(value):
    return (value > 0) - (value < 0)


def check_step(screen, rows, w=0, b=0, sign=1):
    (rate,) = {shown.value for shown in stated("α", screen.cue("new_w").caption)}
    by_w, by_b = oracle.gradient(rows, w, b, screen.cost)
    new = w - rate * by_w, b - rate * by_b
    costs = [oracle.cost(rows, *line, screen.cost) for line in ((w, b), new)]
    errors = []
    for (slope, intercept), table, squares in (
        ((w, b), "errors", "squares"),
        (new, "again", "compare"),
    ):
        errors.append([sign * (slope * x + intercept - y) for x, y in rows])
        shot = screen.end_of(table)
        check_column(shot, "[xu]", [x for x, _ in rows])
        check_column(shot, "y", [y for _, y in rows])
        check_column(shot, "ŷ", [slope * x + intercept for x, _ in rows])
        check_column(shot, "e = ŷ − y" if sign > 0 else "e = y − ŷ", errors[-1])
        check_column(screen.end_of(squares), "e²", [error**2 for error in errors[-1]], summed=True)
    weighted = [error * x for error, (x, _) in zip(errors[0], rows, strict=True)]
    check_column(screen.end_of("by_w"), "e", errors[0], summed=True)
    check_column(screen.end_of("by_w"), "e × [xu]", weighted, summed=True)
    for beat, results in {
        "squares": costs[:1],
        "by_b": [by_b],
        "by_w": [by_w],
        "new_b": new,
        "compare": costs[1:],
    }.items():
        for (stages, answer), exact in zip(sums(screen.end_of(beat)), results, strict=True):
            # After a rounded operand, "≈" is right even before an exact answer.
            assert answer.is_true_of(exact) or answer.value == exact != stages[0]
            assert all(abs(stage - answer.value) <= answer.step for stage in stages)
    line, step = (w, b), 0
    for label in (text for text in screen.closing_text.splitlines() if text.startswith("step")):
        while step < numbers(label)[0].value:
            partials = oracle.gradient(rows, *line, screen.cost)
            line = tuple(old - rate * partial for old, partial in zip(line, partials, strict=True))
            step += 1
        assert numbers(label)[-1].is_true_of(oracle.cost(rows, *line, screen.cost))
    assert step > 0
    table = screen.end_of("meaning")
    heads = "raise in .*", "change in .*", "per unit .*"
    for size, change, ratio in zip(*(column(table, head) for head in heads), strict=True):
        exact = oracle.cost(rows, w, b + size.value, screen.cost) - costs[0]
        assert change.is_true_of(exact)
        assert abs(ratio.value - exact / size.value) <= ratio.step / 2
    assert len(column(table, heads[0])) == 3
    assert (screen.index_of("for_now") is not None) == ((new[0] - w) * (line[0] - w) < 0)
    assert ("lowers" in screen.cue("by_b").caption) == (by_b < 0)
    assert ("lowered" in screen.cue("verdict").caption) == (costs[1] < costs[0])
    assert screen.right_choice == {-1: "Raise it", 0: "Leave it", 1: "Lower it"}[sign_of(by_w)]
    for beat, partial in (("new_w", by_w), ("new_b", by_b)):
        assert {-1: "rises", 0: "stays", 1: "falls"}[sign_of(partial)] in screen.cue(beat).caption
    return costs


def three_of(rows):
    ordered = sorted(rows, key=lambda row: row[0])
    return [ordered[index] for index in sorted({0, (len(ordered) - 1) // 2, len(ordered) - 1})]


def test_builtin_lesson_shows_the_published_step():
    screen = play("WorkedStep")
    for figure in (
        "(45)/6 = 7.5",
        "(−11) ≈ −3.67",
        "(−25) ≈ −8.33",
        "(−3.67) ≈ 0.367",
        "(−8.33) ≈ 0.833",
        "0.833 × 3 + 0.367 ≈ 2.87",
        "J ≈ 1.51",
    ):
        assert figure in screen.text


@family(without=("builtin",))
def test_every_line_is_true_and_can_be_redone_from_the_screen(data):
    screen = play("WorkedStep", data)
    before, after = check_step(screen, three_of(screen.rows))
    assert after < before


@conventions()
def test_the_working_follows_the_convention(settings):
    screen = play("WorkedStep", "builtin", settings)
    check_step(screen, [(1, 2), (2, 4), (3, 5)], sign=-1 if "observed-predicted" in settings else 1)


def test_a_teachers_start_is_worked_in_the_files_units():
    screen = play("WorkedStep", "by_hand", "rescale = false\nworked_start = { w = 1.5, b = -2 }")
    check_step(screen, [(5, 2), (7, 5), (22, 23)], Fraction(3, 2), -2)


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("worked_rate = 1", "overshot.*step 0: J = 7.5"),
        ("worked_rate = 1000", "overshot.*step 0: J = 7.5"),
        ("worked_points = [[1, 2]]\nworked_rate = 1", "overshot.*step 1: J = 2$"),
        ("worked_points = [[1, 0], [2, 0]]", "The gradient is 0.*step 1: J = 0$"),
        ("worked_rate = 0.0000001", "lowered.*step 1: J ≈ 7.499992$"),
        ("worked_points = [[0, -2]]", "lowered.*step 1: J = 0.5$"),
        ("worked_points = [[1990, 3.5], [2020, 4.25]]", "lowered"),
    ],
)
def test_a_teachers_own_example_gets_true_words(settings, verdict):
    screen = play("WorkedStep", "builtin", settings)
    assert re.search(verdict, f"{screen.cue('verdict').caption} {screen.closing_text}", re.S | re.M)
    assert (screen.index_of("repeat") is not None) == ("lowered" in verdict)
    assert [fault for shot in screen.shots for fault in layout_faults(shot)] == []


def test_facts_depend_only_on_the_rows_worked():
    def facts(data, settings=""):
        return catalogue()["WorkedStep"].facts(lesson_of(data, settings))

    rows = "x,y\n1,2\n2,{}\n3,5\n4,4\n5,9\n"
    assert repr(facts(rows.format(3))) == repr(facts(rows.format(700)))
    own = "worked_points = [[1, 2], [2, 4], [3, 5]]\nworked_rate = 0.1"
    assert repr(facts("prices", own)) == repr(facts("builtin"))
    assert facts("builtin").figures["new_cost"] == Fraction(8153, 5400)
