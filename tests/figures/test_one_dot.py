import re
from fractions import Fraction
from statistics import median_low

from costbowl.core.facts.one_dot import facts

from support import oracle
from support.family import FAMILY, lesson_of
from support.screen import conventions, family, numbers, play, readout, stated, texts_of


def table_of(screen):
    """Each row's w, b and J, in the last frame that has the table."""
    texts = [texts for texts in map(texts_of, screen.shots) if "line" in texts][-1]
    cells = texts[texts.index("J", texts.index("line")) + 1 :][:12]
    assert cells[::4] == ["1", "2", "3"]
    return [[numbers(cell)[0] for cell in cells[row + 1 : row + 4]] for row in (0, 4, 8)]


def dot_of(screen):
    x = median_low(x for x, _ in screen.rows)
    label = next(
        text for text in screen.closing_text.splitlines() if re.fullmatch(r"\(.*[,;] .*\)", text)
    )
    shown = tuple(number.value for number in numbers(label))
    assert shown in screen.rows
    assert shown[0] == x
    return shown


def test_builtin_lesson_pauses_at_the_published_lines():
    screen = play("OneDot")
    published = [("1.2", "0.05", "0"), ("0", "2.45", "0"), ("2", "-1.55", "0")]
    assert [[cell.value for cell in row] for row in table_of(screen)] == [
        list(map(Fraction, row)) for row in published
    ]
    assert "(2, 2.45)" in screen.closing_text
    assert "b = 2.45 − 2w" in screen.closing_text


@family()
def test_the_table_holds_three_different_lines_through_the_median_dot(data):
    screen = play("OneDot", data)
    (x, y), rows = dot_of(screen), table_of(screen)
    assert len({w.value for w, _, _ in rows}) == 3
    for w, b, cost in rows:
        assert b.is_true_of(y - w.value * x, among=y)
        assert cost.value == 0


@family()
def test_cost_is_zero_throughout_each_pivot_and_true_where_the_line_misses(data):
    check_costs(play("OneDot", data))


@conventions()
def test_costs_follow_the_convention(settings):
    check_costs(play("OneDot", "builtin", settings))


def check_costs(screen):
    dot, costs = dot_of(screen), set()
    pivots = [beat for beat, said in enumerate(screen.captions) if re.search("pivot|level", said)]
    assert len(pivots) == 2
    for shot in screen.shots + screen.moving:
        w, b, cost = (readout(shot, name) for name in "wbJ")
        if cost is None:
            continue
        costs.add(cost.value)
        slack = w.step * abs(dot[0]) + b.step
        miss = abs(w.value * dot[0] + b.value - dot[1])
        if shot.beat in pivots:
            assert miss <= slack
            assert (cost.relation, cost.value) == ("=", 0)
        else:
            expected = oracle.cost([dot], w.value, b.value, screen.cost)
            assert (
                abs(cost.value - expected)
                <= 2 * miss * slack / oracle.divisor([dot], screen.cost) + cost.step
            )
    assert min(costs) == 0 < max(costs)


def test_a_tie_has_no_star():
    screen = play("OneDot")
    assert "tie" in screen.captions[-1]
    assert [shown.value for shown in stated("J", screen.closing_text)] == [0, 0, 0]
    assert not any(mark.kind == "star" for shot in screen.shots for mark in shot.marks)


def test_a_dot_far_from_0_keeps_the_files_numbers():
    assert {"(1984, 0.48)", "x: Year", "ŷ at 1960"} <= set(play("OneDot", "years").text.split("\n"))


def test_facts_ignore_the_heights_of_other_rows():
    rows = FAMILY["builtin"]
    before = repr(facts(lesson_of(rows)))
    assert repr(facts(lesson_of(rows.replace("5.50", "550")))) == before
    assert repr(facts(lesson_of(rows.replace("2.45", "2.46")))) != before


def test_lines_keep_to_the_scale_of_data_that_lies_far_above_0():
    made = facts(lesson_of("year,ppm\n1960,317\n1975,331\n1990,354\n2005,380\n2020,414\n"))
    assert max(abs(line.w) for line in made.perfect_lines) < 4
    assert made.view.y_scale.low > 250
