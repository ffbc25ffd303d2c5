import re
from fractions import Fraction
from statistics import median_low

from costbowl.core.facts.one_dot import facts

from support import oracle
from support.family import lesson_of
from support.screen import conventions, family, numbers, play, readout, texts_of


def table_of(screen):
    """Each row's w, b and J."""
    texts = texts_of(screen.end_of("pivot"))
    cells = texts[texts.index("J", texts.index("line")) + 1 :][:12]
    assert cells[::4] == ["1", "2", "3"]
    return [[numbers(cell)[0] for cell in cells[row + 1 : row + 4]] for row in (0, 4, 8)]


def dot_of(screen):
    texts = texts_of(screen.end_of("puzzle"))
    label = next(text for text in texts if re.fullmatch(r"\(.*[,;] .*\)", text))
    shown = tuple(number.value for number in numbers(label))
    assert shown in screen.rows
    assert shown[0] == median_low(x for x, _ in screen.rows)
    return shown


def test_builtin_lesson_picks_its_dot_and_pauses_at_the_published_lines():
    screen = play("OneDot")
    assert sum(mark.kind == "dot" for mark in screen.first_frame.marks) == 7
    published = [("1.2", "0.05", "0"), ("0", "2.45", "0"), ("2", "-1.55", "0")]
    assert [[cell.value for cell in row] for row in table_of(screen)] == [
        list(map(Fraction, row)) for row in published
    ]
    assert {"(2, 2.45)", "b = 2.45 − 2w"} <= set(texts_of(screen.end_of("any_slope")))
    assert not any(mark.kind == "star" for shot in screen.shots for mark in shot.marks)


@family()
def test_three_different_lines_cost_nothing_and_predict_different_values(data):
    screen = play("OneDot", data)
    (x, y), rows = dot_of(screen), table_of(screen)
    assert len({w.value for w, _, _ in rows}) == 3
    assert screen.right_choice == "Endlessly many"
    elsewhere = numbers(screen.cue("disagree").caption.rpartition(" is ")[2])[0].value
    assert elsewhere != x
    labels = [each for text in texts_of(screen.end_of("disagree")) for each in numbers(text)]
    for w, b, cost in rows:
        assert b.is_true_of(y - w.value * x, among=y)
        assert cost.value == 0
        assert any(label.is_true_of(y + w.value * (elsewhere - x)) for label in labels)


@family()
def test_cost_is_zero_throughout_each_pivot_and_true_where_the_line_misses(data):
    check_costs(play("OneDot", data))


@conventions()
def test_costs_follow_the_convention(settings):
    check_costs(play("OneDot", "builtin", settings))


def check_costs(screen):
    dot, costs = dot_of(screen), set()
    pivots = [screen.index_of(name) for name in ("pivot", "disagree", "track", "tie")]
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
            rounding = (2 * miss + slack) * slack / oracle.divisor([dot], screen.cost)
            assert abs(cost.value - expected) <= rounding + cost.step
    assert min(costs) == 0 < max(costs)


def test_a_dot_far_from_0_keeps_the_files_numbers():
    assert {"(1984, 0.48)", "x: Year", "ŷ at 1960"} <= set(play("OneDot", "years").text.split("\n"))


def test_lines_keep_to_the_scale_and_the_direction_of_the_data():
    made = facts(lesson_of("year,ppm\n1960,317\n1975,331\n1990,354\n2005,380\n2020,414\n"))
    assert max(abs(line.w) for line in made.perfect_lines) < 4
    assert made.view.y_scale.low > 250
    assert made.perfect_lines[0].w > 0 > facts(lesson_of("falling")).perfect_lines[0].w
