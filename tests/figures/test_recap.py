import re

import numpy as np
import pytest
from scipy import stats

from support import oracle
from support.family import rows_of
from support.screen import conventions, family, numbers, play, readout, stated


def card(screen, name):
    """What stands beside a card's name, which may take two rows."""
    found = re.search(name.replace(" ", r"\s") + r"\n(.*)", screen.text)
    return found[1] if found else None


def test_builtin_lesson_has_the_published_figures():
    screen = play("Recap")
    assert card(screen, "Least cost").endswith("≈ 0.4464")
    assert card(screen, "Best slope").endswith("≈ 1.1429")
    assert card(screen, "Learning rate") == "limit: α ≈ 0.4107"
    assert card(screen, "How well it fits") == "R² ≈ 0.4920"
    assert card(screen, "How sure we are") == "w ≈ 1.1429 ± 1.3349"
    assert "ŷ ≈ 1.1429x + 1.0530" in screen.captions[-1]
    assert {"marble", "trail", "star", "rule", "dot"} <= {m.kind for m in screen.shots[-1].marks}


def check_descent(screen):
    least = oracle.least_cost(screen.rows, screen.cost)
    assert numbers(card(screen, "Least cost"))[-1].is_true_of(least)
    assert readout(screen.shots[-1], "J").is_near(float(least))
    limit = 2 / oracle.steepest(screen.rows, screen.cost)
    assert numbers(card(screen, "Learning rate"))[0].is_near(limit)


@family()
def test_cards_hold_this_datas_figures_in_the_files_units(data):
    screen, rows = play("Recap", data), rows_of(data)
    check_descent(screen)
    if not (fit := oracle.fit(rows)):
        assert card(screen, "No best slope").endswith("0/0")
        return
    assert numbers(card(screen, "Best slope"))[-1].is_true_of(fit[0])
    (in_words,) = (caption for caption in screen.captions if "each unit" in caption)
    assert stated("w", in_words)[0].is_true_of(fit[0])
    total, left = oracle.spread([(y, x) for x, y in rows]), oracle.least_cost(rows, "sse")
    shares = stated("R²", screen.text)
    assert shares[0].is_true_of(1 - left / total) if total else not shares
    if not left:
        assert card(screen, "How sure we are") == "no interval to give"
        return
    error = np.sqrt(float(left / (len(rows) - 2) / oracle.spread(rows)))
    margin = stats.t.ppf(0.975, len(rows) - 2) * error
    assert numbers(card(screen, "How sure we are"))[1].is_near(margin)
    assert any("includes 0" in caption for caption in screen.captions) == (abs(fit[0]) <= margin)


@conventions()
def test_the_least_cost_and_the_limit_follow_the_convention(settings):
    check_descent(play("Recap", "builtin", settings))


@pytest.mark.parametrize(
    ("clips", "names"),
    [
        ('"BowlDescent", "Momentum"', {"Learning rate", "Momentum"}),
        ('"SquaredErrors", "RSquared"', {"Least cost", "How well it fits"}),
    ],
)
def test_it_recalls_only_what_the_lesson_has(clips, names):
    screen = play("Recap", "years", f'clips = [{clips}, "Recap"]')
    every = "Least cost,Best slope,Learning rate,Momentum,Ridge,How well it fits,How sure we are"
    assert {name for name in every.split(",") if re.search(name, screen.text)} == names
    descends = "Learning rate" in names
    assert ("u = " in screen.text) == ("descent" in " ".join(screen.captions)) == descends


def test_a_stray_row_puts_the_interval_in_doubt():
    assert "in doubt" in " ".join(play("Recap", "outlier").captions)
    assert "in doubt" not in " ".join(play("Recap").captions)


def test_a_tie_claims_no_best_line():
    screen = play("Recap", "equal_x")
    assert "tied" in screen.captions[-1]
    assert not re.search("best line|bowl|extra unit|interval", " ".join(screen.captions))
