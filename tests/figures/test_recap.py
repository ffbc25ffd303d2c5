from support import oracle
from support.family import rows_of
from support.screen import family, numbers, play, readout


def card(screen, heading):
    """The value on a card of the closing frame, which follows its heading and its formula."""
    lines = screen.closing_text.splitlines()
    return lines[lines.index(heading) + 2]


def test_builtin_lesson_closes_on_the_five_points():
    screen = play("Recap")
    assert card(screen, "Spread") == "≈ 4.6343"
    assert card(screen, "Its shortcut") == "≈ 28.04 − 23.4057"
    assert card(screen, "Middle point") == "≈ (1.8286, 3.1429)"
    assert card(screen, "Best slope") == "≈ 1.1429"
    assert card(screen, "No spread") == "many lines tie"
    assert "ŷ ≈ 1.1429x + 1.0530" in screen.captions[-1]
    assert {"marble", "trail", "star", "rule", "dot"} <= {m.kind for m in screen.shots[-1].marks}


@family()
def test_cards_hold_this_datas_figures(data):
    screen = play("Recap", data)
    rows, fit = screen.rows, oracle.fit(screen.rows)
    xs, ys = zip(*rows, strict=True)
    for heading, values in {
        "Spread": [oracle.spread(rows)],
        "Its shortcut": [sum(x * x for x in xs), sum(xs) ** 2 / len(xs)],
        "Middle point": [oracle.mean(xs), oracle.mean(ys)],
        "Best slope": fit[:1] if fit else [],
    }.items():
        text = card(screen, heading)
        for shown, exact in zip(numbers(text), values, strict=True):
            assert shown.value == exact if text.startswith("=") else shown.is_true_of(exact)
    squares, correction = numbers(card(screen, "Its shortcut"))
    assert numbers(card(screen, "Spread"))[0].follows(squares.value - correction.value)
    assert readout(screen.shots[-1], "J").is_near(float(oracle.least_cost(rows)))
    assert ("original units" in screen.captions[-1]) == (rows != rows_of(data))


@family()
def test_lines_through_the_column_tie(data):
    screen = play("Recap", data)
    (beat,) = [index for index, text in enumerate(screen.captions) if "many lines tie" in text]
    shots = [shot for shot in screen.shots if shot.beat == beat][-3:]
    least = oracle.least_cost([(0, y) for _, y in screen.rows])
    assert readout(shots[0], f"w{screen.mark}").value != readout(shots[-1], f"w{screen.mark}").value
    assert all(readout(shot, "J").is_true_of(least) for shot in shots)


def test_a_tie_claims_no_best_line():
    screen = play("Recap", "equal_x")
    assert "tied" in screen.captions[-1]
    assert not any("best line" in caption or "bowl" in caption for caption in screen.captions)
