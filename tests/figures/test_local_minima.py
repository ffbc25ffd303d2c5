"""LocalMinima's figures, against the oracle and SciPy."""

from math import dist

from scipy.optimize import minimize

from costbowl.core.facts.local_minima import facts

from support import oracle
from support.family import REFUSED, lesson_of
from support.screen import family, play, stated, texts_of


def costs(shot):
    return stated("J", "\n".join(m.layout.text for m in shot.words if m.kind == "readout"))


def marbles(shot):
    return [mark.bounds for mark in shot.marks if mark.kind == "marble"]


def test_the_builtin_lesson_uses_every_row_and_shows_the_published_dips():
    screen = play("LocalMinima")
    assert screen.index_of("few") is None
    assert {"J ≈ 0.451", "J ≈ 0.574", "local minimum"} <= set(texts_of(screen.shots[-1]))


@family(without=REFUSED["LocalMinima"])
def test_each_marble_reads_the_cost_of_a_local_minimum_and_the_first_is_lowest(data):
    screen, shown = play("LocalMinima", data), facts(lesson_of(data))
    rows, cap = shown.capped.points, shown.capped.cap
    ends = costs(screen.end_of("stop_apart"))
    for cost, run in zip(ends, shown.on_capped, strict=True):
        w, b, reach = run[-1].w, run[-1].b, rows[0].x - rows[1].x

        def nearby(by, w=w, b=b, reach=reach):
            turn = by[0] * cap / reach
            return oracle.capped_cost(rows, w + turn, b - turn * rows[0].x + by[1] * cap, cap)

        assert cost.is_near(minimize(nearby, [0, 0], method="Nelder-Mead").fun)
    assert all(ends[0].value < other.value for other in ends[1:])
    assert screen.right_choice == "In different places"
    assert costs(screen.end_of("stuck")) == ends[:2]
    assert costs(screen.end_of("point")) == ends


@family(without=REFUSED["LocalMinima"])
def test_the_marbles_meet_on_the_bowl_and_only_one_reaches_the_star_with_the_cap(data):
    screen = play("LocalMinima", data)
    for beat in ("bowl", "convex", "stop_apart", "point"):
        shot = screen.end_of(beat)
        (star,) = (mark.bounds for mark in shot.marks if mark.kind == "star")
        there = [dist(ball.middle, star.middle) < 0.7 * ball.width for ball in marbles(shot)]
        assert there[0]
        assert there[1:] == [beat in ("bowl", "convex")] * (len(there) - 1)


def test_picked_rows_are_announced_and_no_note_claims_that_all_are_used():
    screen = play("LocalMinima", "rows_10000")
    assert "7 of the 10,000 rows" in screen.cue("few").caption
    assert "figures use all" not in screen.closing_text
