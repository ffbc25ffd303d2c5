import re
from fractions import Fraction

from support import oracle
from support.screen import conventions, family, numbers, play, stated


def equations(screen):
    """The three numbers of each 'aw + cb = t' on screen, in order of appearance."""
    found = re.findall(r"^([−(\d].*?)w ([+−]) (.*\d.*?)b [=≈] (.+)$", screen.text, re.MULTILINE)
    return [
        (numbers(of_w)[0], numbers(sign.strip("+") + of_b.strip("("))[0], numbers(total)[0])
        for of_w, sign, of_b, total in found
    ]


def test_builtin_lesson_solves_the_published_system():
    screen = play("NormalEquation")
    assert {
        "28.04w + 12.8b = 45.525",
        "12.8w + 7b = 22",
        "196.28w + 89.6b = 318.675",
        "163.84w + 89.6b = 281.6",
        "32.44w = 37.075",
        "determinant = m × spread = 32.44",
    } <= set(screen.text.splitlines())
    assert [stated(name, screen.closing_text)[0].value for name in "wbJ"] == [
        Fraction(each) for each in ("1.1429", "1.0530", "0.4464")
    ]


@family()
def test_equations_hold_this_datas_sums(data):
    screen = play("NormalEquation", data)
    rows = screen.rows
    x, y = map(sum, zip(*rows, strict=True))
    xx, xy = sum(x * x for x, _ in rows), sum(x * y for x, y in rows)
    first, second = equations(screen)[:2]
    for shown, exact in zip((*first, *second), (xx, x, xy, x, len(rows), y), strict=True):
        assert shown.is_true_of(exact)
    (determinant,) = stated("m × spread", screen.text)
    assert determinant.is_true_of(len(rows) * oracle.spread(rows))


@family(without=("one_row", "equal_x"))
def test_system_as_written_gives_the_fit_that_is_shown(data):
    screen = play("NormalEquation", data)
    (a, c, t), (d, e, u) = ([each.value for each in row] for row in equations(screen)[:2])
    redone = (t * e - c * u) / (a * e - c * d), (a * u - t * d) / (a * e - c * d)
    for name, exact, by_hand in zip("wb", oracle.fit(screen.rows), redone, strict=True):
        (said,) = stated(name, screen.closing_text)
        assert said.is_true_of(exact)
        assert abs(by_hand - said.value) <= said.step


@family(without=("one_row", "equal_x"))
def test_the_slope_as_written_gives_the_intercept(data):
    screen = play("NormalEquation", data)
    (division,) = re.findall(r"^w [=≈] \(.*", screen.text, re.MULTILINE)
    w, (b,) = numbers(division)[-1].value, stated("b", screen.closing_text)
    assert abs(oracle.mean(y - w * x for x, y in screen.rows) - b.value) <= b.step


@conventions()
def test_the_derivatives_and_the_least_cost_follow_the_convention(settings):
    screen = play("NormalEquation", "builtin", settings)
    rows, (w, b) = screen.rows, (2, 3)
    text = re.sub("[ ()]|thin", "", screen.text)
    found = re.findall(r"^∂J/∂.=(−?)(.*)sum(wx\+b−y|y−wx−b)(x?)=0$", text, re.MULTILINE)
    exact = oracle.gradient(rows, w, b, screen.cost)
    for (minus, factor, error, times), partial in zip(found, exact, strict=True):
        assert (error[0] == "y") == ("observed-predicted" in settings)
        total = sum((w * x + b - y) * (x if times else 1) for x, y in rows)
        sign = (-1 if minus else 1) * (-1 if error[0] == "y" else 1)
        assert sign * Fraction(factor.replace("m", str(len(rows)))) * total == partial
    assert stated("J", screen.closing_text)[0].is_true_of(oracle.least_cost(rows, screen.cost))


def test_paths_that_look_like_one_are_not_said_to_cross():
    for data, alike in (("builtin", False), ("years", True)):
        said = " ".join(play("NormalEquation", data).captions)
        assert ("almost coincide" in said, "They cross" in said) == (alike, not alike)


def test_marble_lands_on_the_star_where_the_lines_cross():
    marks = play("NormalEquation").shots[-1].marks
    (marble,), (star,) = (
        [m.bounds for m in marks if m.kind == kind] for kind in ("marble", "star")
    )
    assert star.grown(2).holds(marble)
    assert sum(mark.kind == "level" for mark in marks) == 2


def test_a_tie_has_a_zero_determinant_and_no_best_line():
    for data in ("equal_x", "x,y\n0,1\n0,4\n"):
        screen = play("NormalEquation", data)
        assert "0w = 0" in screen.text.splitlines()
        assert "tied" in screen.captions[-1]
        assert not any("best" in caption or "★" in caption for caption in screen.captions[1:])


def test_the_intercept_comes_first_where_the_notation_has_it_so():
    lines = play("NormalEquation", "builtin", 'notation = "beta"').text.splitlines()
    written = [line for line in lines if re.match(r"[\d.]+β", line)]
    assert written[:2] == ["7β₀ + 12.8β₁ = 22", "12.8β₀ + 28.04β₁ = 45.525"]
    assert "32.44β₁ = 37.075" in written
