from fractions import Fraction

import pytest

from costbowl.core.facts.ridge import facts

from support import oracle
from support.family import ONE_X, lesson_of, rows_of
from support.screen import conventions, family, numbers, play, readout, texts_of

CLIP = "Ridge"
own_dots = pytest.mark.parametrize("data", ["builtin", "levelling_off"])


def ridge(rows, penalty):
    """By Cramer's rule on the penalised normal equations."""
    count, (x, y) = len(rows), (sum(column) for column in zip(*rows, strict=True))
    xx, xy = sum(x * x for x, _ in rows) + penalty, sum(x * y for x, y in rows)
    determinant = count * xx - x * x
    return (count * xy - x * y) / determinant, (xx * y - x * xy) / determinant


def unseen_error(rows, few, penalty):
    return oracle.cost([row for row in rows if row not in few], *ridge(few, penalty), "mse")


def penalty_at(screen, beat):
    (slider,) = (text for text in texts_of(screen.end_of(beat)) if text.startswith("λ"))
    return numbers(slider)[0].value


@conventions()
def test_builtin_figures_are_the_published_ones_under_any_convention(settings):
    figures = facts(lesson_of("builtin", settings)).figures
    published = [1, 0.94, 1.4239, 5, 0.5497, 2.1376]
    assert [round(float(each), 4) for each in figures.values()] == published


@own_dots
def test_the_typical_misses_and_the_answer_are_those_on_unseen_rows(data):
    screen, rows = play(CLIP, data), rows_of(data)
    sets = [each.dots for each in facts(lesson_of(data)).trial.sets]
    none, best, most = (
        float(oracle.mean(unseen_error(rows, few, penalty) for few in sets)) ** 0.5
        for penalty in (0, penalty_at(screen, "calms"), penalty_at(screen, "too_far"))
    )
    before, after = numbers(screen.cue("calms").caption)
    assert before.is_near(none)
    assert after.is_near(best)
    assert best < min(none, most)
    assert numbers(screen.cue("choose").caption)[0].value == penalty_at(screen, "calms")
    assert screen.right_choice.startswith("Flatter")


@own_dots
def test_the_steep_line_settles_where_its_total_is_least_and_then_predicts_better(data):
    screen, few = play(CLIP, data), facts(lesson_of(data)).trial.steep_set.dots
    penalty, totals = penalty_at(screen, "unseen"), []
    for beat, (w, b) in (("charge", ridge(few, 0)), ("settle", ridge(few, penalty))):
        errors = oracle.cost(few, w, b, "sse")
        parts = {"errors": errors, "penalty": penalty * w**2, "total": errors + penalty * w**2}
        for name, value in parts.items():
            shown = readout(screen.end_of(beat), name)
            assert abs(shown.value - value) <= shown.step / 2
        totals.append(parts["total"])
    assert totals[1] < totals[0]
    assert unseen_error(rows_of(data), few, penalty) < unseen_error(rows_of(data), few, 0)


@family(without=(*ONE_X, "constant_y"))
def test_the_manifests_slopes_are_ridges_and_the_firmer_about_halves(data):
    figures, rows = facts(lesson_of(data)).figures, rows_of(data)
    assert (figures["w_2"], figures["b_2"]) == ridge(rows, figures["penalty_2"])
    assert Fraction(3, 8) < figures["w_2"] / oracle.fit(rows)[0] < Fraction(5, 8)


@pytest.mark.parametrize(("data", "beat"), [("equal_x", "tie_broken"), ("constant_y", "flat")])
def test_rows_that_cannot_show_the_trade_give_way_to_made_up_ones(data, beat):
    screen = play(CLIP, data)
    assert screen.index_of("made_up") == 0
    assert screen.index_of(beat)
    assert screen.index_of("shrinks") is None


@own_dots
def test_the_last_picture_gives_each_fans_range_of_slopes(data):
    screen, sets = play(CLIP, data), facts(lesson_of(data)).trial.sets
    ranges = [numbers(text) for text in texts_of(screen.beat_ends[-1]) if text.startswith("slopes")]
    for (low, high), penalty in zip(ranges, (0, penalty_at(screen, "calms")), strict=True):
        slopes = [ridge(each.dots, penalty)[0] for each in sets]
        assert low.is_true_of(min(slopes), among=max(map(abs, slopes)))
        assert high.is_true_of(max(slopes), among=max(map(abs, slopes)))
