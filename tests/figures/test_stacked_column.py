from costbowl.core.facts.stacked_column import facts
from costbowl.core.framing.examples import stacked_column

from support import oracle
from support.family import lesson_of
from support.screen import conventions, family, play, readout, stated, texts_of


def test_builtin_lesson_shows_the_published_column_and_cost():
    screen = play("StackedColumn")
    assert {"1.60", "2.45", "3.30", "0.85", "J ≈ 0.241"} <= set(screen.text.splitlines())
    assert "Water at 2 litres" in screen.cue("puzzle").caption


def check_the_tie(data, settings=""):
    screen, column = play("StackedColumn", data, settings), stacked_column(lesson_of(data))
    (mean,) = stated("ȳ", screen.cue("best_height").caption.replace("$", ""))
    assert mean.is_true_of(oracle.mean(y for _, y in column))
    least = oracle.least_cost(column, screen.cost)
    beats = [screen.index_of(name) for name in ("pivot", "three_again")]
    pivoting = [shot for shot in screen.shots + screen.moving if shot.beat in beats]
    pivoting = [shot for shot in pivoting if any(text[0] == "w" for text in texts_of(shot))]
    assert len({readout(shot, "w").value for shot in pivoting}) >= 5
    assert all(
        readout(shot, "J").is_true_of(least) for shot in screen.beat_ends if shot.beat in beats
    )
    # The second of those beats starts while the extra dots are still there.
    of_three = [shot for shot in pivoting if shot.beat == beats[0]] + [screen.beat_ends[beats[1]]]
    assert len({readout(shot, "w").value for shot in of_three}) >= 3
    gaps = {mark.bounds for shot in of_three for mark in shot.marks if mark.kind == "gap"}
    assert len({tuple(round(edge, 2) for edge in box) for box in gaps}) == 1
    (x, y), steep = column[1], readout(screen.end_of("pivot"), "w").value
    assert steep
    assert oracle.cost(column, steep, y - steep * x) == oracle.cost(column, 0, y)
    assert screen.right_choice == "They tie"


@family()
def test_neither_the_errors_nor_the_cost_change_with_the_slope(data):
    check_the_tie(data)


@conventions()
def test_figures_follow_the_convention(settings):
    check_the_tie("builtin", settings)


@family()
def test_more_dots_in_the_column_still_tie(data):
    made, end = facts(lesson_of(data)), play("StackedColumn", data).end_of("more_dots")
    dots = [*made.view.points, *(dot for pair in made.more for dot in pair)]
    assert sum(mark.kind == "dot" for mark in end.marks) == len(set(dots)) == 7
    assert oracle.fit(dots) is None
    assert readout(end, "J").is_true_of(oracle.least_cost(dots))


@family(also=["levelling_off"])
def test_the_spread_dots_follow_the_datas_trend_and_it_ends_on_their_best_line(data):
    screen, made = play("StackedColumn", data), facts(lesson_of(data))
    w, cost = (readout(screen.shots[-1], name) for name in "wJ")
    slope, _ = oracle.fit(made.spread)
    assert w.is_true_of(slope)
    assert cost.is_true_of(oracle.least_cost(made.spread), among=made.view.cost.least)
    trend, _ = oracle.fit(screen.rows) or (0, 0)
    across = max(x for x, _ in made.spread) - made.mean.x
    assert abs(slope - trend) <= max(abs(trend) / 10, made.gap / across / 50)


def test_there_is_no_star_until_the_dots_spread():
    screen = play("StackedColumn")
    starred = [any(mark.kind == "star" for mark in shot.marks) for shot in screen.beat_ends]
    assert starred.index(True) == screen.index_of("result")


def test_the_lesson_file_sets_the_gap():
    assert "J = 0.75" in play("StackedColumn", "builtin", "column_gap = 1.5").text
