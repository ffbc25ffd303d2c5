import re

from costbowl.core.facts.momentum import facts

from support import oracle
from support.family import lesson_of, rows_of
from support.screen import conventions, family, play, stated


def counts(screen):
    """Plain, then with momentum."""
    found = re.search(r"([\d,]+) steps?, against ([\d,]+) without", screen.captions[-1])
    return tuple(int(found[group].replace(",", "")) for group in (2, 1))


def arrival(rows, w, b, rate, momentum, kind="half-mse"):
    dw, db = oracle.fit(rows) or (0, oracle.mean(y for _, y in rows))
    xx, x = (float(oracle.mean(x**power for x, _ in rows)) for power in (2, 1))
    offsets = [(p - dw, q - db) for p, q in oracle.descend(rows, w, b, rate, 1500, momentum, kind)]
    rises = [xx * p * p + 2 * x * p * q + q * q for p, q in offsets]
    return 1 + max(step for step, rise in enumerate(rises) if rise > rises[0] / 10_000)


def check_counts(data, settings=""):
    screen, start = play("Momentum", data, settings), facts(lesson_of(data, settings)).plain[0]
    (rate,), (beta,) = set(stated("α", screen.text)), set(stated("β", screen.text))
    real = [
        arrival(screen.rows, start.w, start.b, rate.value, kept, screen.cost)
        for kept in (0, beta.value)
    ]
    assert list(counts(screen)) == real
    assert re.findall(r"converged in (\d+) step", screen.closing_text) == list(map(str, real))
    assert ("gathers speed" in screen.captions[-1]) == (real[1] < real[0])
    assert any("99.99% of the way down" in caption for caption in screen.captions)


@family()
def test_counts_are_those_of_real_runs_with_the_settings_shown(data):
    check_counts(data)


@conventions()
def test_counts_follow_the_convention(settings):
    check_counts("builtin", settings)


def test_a_start_straight_up_the_wall_is_not_said_to_creep():
    captions = " ".join(play("Momentum", "momentum").captions)
    assert "does not help" in captions
    assert not re.search("tiny|add up", captions)


def test_without_rescaling_the_counts_run_to_billions():
    plain, heavy = counts(play("Momentum", "years", "rescale = false"))
    # Keeping nine tenths makes the steps along a needle ten times as long.
    assert heavy > 10**9
    assert round(plain / heavy, 4) == 10


@family(without=("one_row", "equal_x"))
def test_momentum_wins_clearly_in_every_canyon(data):
    plain, heavy = counts(play("Momentum", data))
    assert plain > 2 * heavy


def test_the_lessons_own_start_is_used():
    screen = play("Momentum", "builtin", "start = { w = 0, b = 0 }")
    assert counts(screen) == tuple(arrival(screen.rows, 0, 0, 0.2, kept) for kept in (0, 0.7))


def test_the_close_up_adds_a_plain_step_to_a_share_of_the_last_hop():
    shown, rows = facts(lesson_of("builtin")), play("Momentum").rows
    hop, before = shown.hop, shown.heavy[shown.hop.step - 1]
    for axis, slope in enumerate(oracle.gradient(rows, before.w, before.b)):
        assert abs(hop.carried[axis] - 0.7 * hop.last[axis]) < 1e-12
        assert abs(hop.whole[axis] - hop.carried[axis] + 0.2 * slope) < 1e-12


def test_a_tie_has_no_canyon_and_no_best_line():
    captions = " ".join(play("Momentum", "equal_x").captions)
    assert "does not help" in captions
    assert not re.search("canyon|best|★", captions)


def test_rescaled_data_ends_in_its_own_units():
    assert "ŷ ≈ 0.00753663x − 14.57652" in play("Momentum", "years").closing_text
    w, b = oracle.fit(rows_of("years"))
    assert (round(float(w), 8), round(float(b), 5)) == (0.00753663, -14.57652)
