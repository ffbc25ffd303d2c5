import re

import pytest

from costbowl.core.facts.normal_equation import facts

from support import oracle
from support.family import lesson_of
from support.screen import conventions, family, numbers, play, stated, texts_of


def equations(screen):
    """The three numbers of each 'aw + cb = t' on screen, that of the errors × x first."""
    found = re.findall(
        r"^([−(\d].*?)w ([+−]) (.*\d.*?)b [=≈] (.+)$", screen.closing_text, re.MULTILINE
    )
    return [
        (numbers(of_w)[0], numbers(sign.strip("+") + of_b.strip("("))[0], numbers(total)[0])
        for of_w, sign, of_b, total in found[1::-1]
    ]


def solved(screen):
    """The two results, as the beat that finds them writes them."""
    texts = texts_of(screen.end_of("jump"))
    return "\n".join(text for text in texts if re.match("[wb] [=≈] [^w]*$", text))


def signs(screen, beat):
    """How the two sums stand to 0 at the end of a beat."""
    sums = [text for text in texts_of(screen.end_of(beat)) if "sum of" in text]
    # The map's labels are drawn before the bars' titles.
    return "".join(text.split()[-2] for text in sums[-2:])


def test_builtin_lesson_solves_the_published_system():
    screen = play("NormalEquation")
    assert {
        "28.04w + 12.8b = 45.525",
        "12.8w + 7b = 22",
        "ŷ ≈ 1.143x + 1.05",
    } <= set(screen.text.splitlines())


@family()
def test_equations_hold_this_datas_sums(data):
    screen = play("NormalEquation", data)
    rows = screen.rows
    x, y = map(sum, zip(*rows, strict=True))
    xx, xy = sum(x * x for x, _ in rows), sum(x * y for x, y in rows)
    first, second = equations(screen)[:2]
    for shown, exact in zip((*first, *second), (xx, x, xy, x, len(rows), y), strict=True):
        assert shown.is_true_of(exact)


@family(without=("one_row", "equal_x"))
def test_system_as_written_gives_the_fit_that_is_shown(data):
    screen = play("NormalEquation", data)
    (a, c, t), (d, e, u) = ([each.value for each in row] for row in equations(screen)[:2])
    redone = (t * e - c * u) / (a * e - c * d), (a * u - t * d) / (a * e - c * d)
    for name, exact, by_hand in zip("wb", oracle.fit(screen.rows), redone, strict=True):
        (said,) = stated(name, solved(screen))
        assert said.is_true_of(exact)
        assert abs(by_hand - said.value) <= said.step


@family(without=("one_row", "equal_x"))
def test_the_slope_as_written_gives_the_intercept(data):
    screen = play("NormalEquation", data)
    w, (b,) = stated("w", solved(screen))[0].value, stated("b", solved(screen))
    assert abs(oracle.mean(y - w * x for x, y in screen.rows) - b.value) <= b.step


@family(without=("one_row", "equal_x"))
def test_tuning_w_spoils_b_unless_the_mean_of_x_is_0(data):
    screen = play("NormalEquation", data)
    is_centred = sum(x for x, _ in screen.rows) == 0
    assert screen.right_choice.startswith("Yes") == is_centred
    assert (signs(screen, "tune_w") == "==") == is_centred
    assert signs(screen, "b_path") in ("=>", "=<")
    assert signs(screen, "w_path") == "=="


@conventions()
def test_the_bars_add_up_the_errors_in_the_lessons_sign(settings):
    screen = play("NormalEquation", "builtin", settings)
    w, b = oracle.fit(screen.rows)
    errors = [(x, w * x + b - y) for x, y in screen.rows]
    assert ("error=y−" in screen.text.replace(" ", "")) == ("observed-predicted" in settings)
    assert sum(e for _, e in errors) == sum(x * e for x, e in errors) == 0
    for name in "bw":
        marks = screen.end_of("jump").marks
        plus, minus = (m.bounds.width for m in marks if m.kind == f"balance:{name}")
        assert plus == pytest.approx(minus)
        assert plus > 20
    line = facts(lesson_of("builtin", settings)).tuning_b[0]
    too_high = sum(line.w * x + line.b - y for x, y in screen.rows) > 0
    assert signs(screen, "pulls") == "<>"[too_high != ("observed-predicted" in settings)]


def test_paths_that_look_like_one_are_not_said_to_cross():
    for data, alike in (("builtin", False), ("years", True)):
        said = " ".join(play("NormalEquation", data).captions)
        assert ("almost coincide" in said, "paths cross" in said) == (alike, not alike)


def test_marble_lands_on_the_star_where_the_lines_cross():
    marks = play("NormalEquation").end_of("w_path").marks
    (marble,), (star,) = (
        [m.bounds for m in marks if m.kind == kind] for kind in ("marble", "star")
    )
    assert star.grown(2).holds(marble)
    assert sum(mark.kind == "level" for mark in marks) == 2


@family()
@pytest.mark.parametrize(("beat", "power"), [("add_columns", 0), ("add_again", 1)])
def test_the_columns_hold_the_dots_terms_and_their_totals(data, beat, power):
    screen = play("NormalEquation", data)
    cells = [text for text in texts_of(screen.end_of(beat)) if re.fullmatch("[^=≈b]*w", text)]
    *listed, total = (numbers(re.sub("^(−?)w", r"\g<1>1", cell))[0] for cell in cells)
    terms = [x ** (power + 1) for x, _ in screen.rows]
    assert total.is_true_of(sum(terms))
    assert listed
    assert all(any(map(shown.is_true_of, terms)) for shown in listed)


def test_the_products_are_errors_times_x():
    screen, line = play("NormalEquation"), facts(lesson_of("builtin")).tuning_b[1]
    labels = [text for text in texts_of(screen.end_of("weighted")) if text.startswith("error ×")]
    errors = {x: line.w * x + line.b - y for x, y in screen.rows}
    assert [error.is_true_of(errors[x.value]) for error, x in map(numbers, labels)] == [True, True]


def test_the_line_lands_where_both_sums_are_0():
    assert signs(play("NormalEquation"), "jump") == "=="


def test_a_tie_has_no_best_line():
    for data in ("equal_x", "x,y\n0,1\n0,4\n"):
        screen = play("NormalEquation", data)
        assert "tied" in screen.captions[-1]
        assert not any("best line" in caption or "★" in caption for caption in screen.captions[1:])


def test_the_intercept_comes_first_where_the_notation_has_it_so():
    lines = play("NormalEquation", "builtin", 'notation = "beta"').text.splitlines()
    written = [line for line in lines if re.match(r"[\d.]+β.*=", line)]
    assert written[:2] == ["7β₀ + 12.8β₁ = 22", "12.8β₀ + 28.04β₁ = 45.525"]
