import pytest

from costbowl.core.errors import InputError
from costbowl.core.lessons.theme import check_colours, colours

from support.family import lesson_of


def plain(markup, settings, input="x"):
    return lesson_of("builtin", settings).style.dialect(input).plain(markup)


def test_beta_notation_gives_momentum_another_letter():
    assert plain("@yhat = @model, @m @Jof @beta", 'notation = "beta"') == "ŷ = β₀ + β₁x, n J(β) γ"


def test_the_teachers_letters_reach_every_symbol_made_of_them():
    own = '[symbols]\ncost = "RSS"\nrate = "η"\nslope = "a_1"'
    assert plain("@Jof @gradJ @alpha", own) == "RSS(a₁, b) ∇RSS η"


def test_a_rescaled_input_marks_the_slope_and_the_intercept():
    assert plain("@model; @raww@rawx + @rawb", "", "u") == "wᵤu + bᵤ; wx + b"


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ('[symbols]\nslope = "m"', "both the slope and the count"),
        ('[symbols]\nrate = "x"', "both the input and the rate"),
        ('notation = "beta"\n[symbols]\nmomentum = "β"', "pair of slope and intercept"),
        ('[symbols]\nslop = "a"', 'Did you mean "slope"'),
        ('[symbols]\ncost = "#read()"', "cannot be a symbol"),
        ('[colours]\nlines = "#FFFFFF"', 'Did you mean "line"'),
        ('[colours]\nline = "red"', "six hex digits"),
        # WCAG's own examples give #777777 on white as 4.47:1.
        ('theme = "light"\n[colours]\nbackground = "#FFFFFF"\nline = "#777777"', "4.47:1"),
    ],
)
def test_a_clash_or_a_faint_colour_is_an_error(settings, says):
    with pytest.raises(InputError, match=says):
        lesson_of("builtin", settings)


def test_a_colour_is_set_by_its_role():
    style = lesson_of("builtin", 'theme = "light"\n[colours]\nline = "#800020"').style
    assert colours(style.theme, style.colours)["line"] == "#800020"
    check_colours(style.theme, style.colours)
