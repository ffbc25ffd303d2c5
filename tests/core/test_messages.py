import tomllib

import pytest

from costbowl.core.errors import InputError
from costbowl.core.lessons.theme import TEXT_ROLES
from costbowl.core.lessons.words_file import fault_in_forms, read_words, script_of
from costbowl.core.text.extraction import messages_in, our_messages
from costbowl.core.text.markup import Dialect, TokenKind, literal
from costbowl.core.text.messages import Phrasebook, messages
from costbowl.core.text.templates import Piece, pieces

SOURCE = """
say = messages("Demo", price="what it costs")
say("costs", "It costs {price}, at a rate @alpha.", price=price)
say("steps", "{count} step", "{count} steps", count=steps)
"""
say = messages("Demo")


@pytest.fixture
def known(tmp_path):
    (tmp_path / "demo.py").write_text(SOURCE)
    return messages_in([tmp_path / "demo.py"])


@pytest.fixture
def reworded(tmp_path, known):
    def dialect(lines, language="en"):
        (tmp_path / "words.toml").write_text(f"[Demo]\n{lines}", encoding="utf-8")
        return Dialect(
            phrasebook=Phrasebook(language, read_words(tmp_path / "words.toml", known).texts)
        )

    return dialect


def steps(count):
    return say("steps", "{count} step", "{count} steps", count=count)


def costs(price="5"):
    return say("costs", "It costs {price}, at a rate @alpha.", price=price)


def test_english_takes_its_values_and_its_plural():
    plain = Dialect().plain
    assert [plain(steps(count)) for count in (0, 1, 12000)] == ["0 steps", "1 step", "12,000 steps"]
    assert plain(costs(steps(1))) == "It costs 1 step, at a rate α."


def test_a_value_is_never_read_as_a_template():
    assert Dialect().plain(costs(literal("{price} $"))) == "It costs {price} $, at a rate α."


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$5 or $6", "$5 or $6"),
        ("me@home, me@x.org", "me@home, me@x.org"),
        ('#read("x") <b> *_', '#read("x") <b> *_'),
        ("@@w {{price}} {price}", "@w {price} 5"),
        ("2@w@x, [[slope|up]]", "2wx, up"),
        ("斜率@w", "斜率w"),
    ],
)
def test_a_teachers_text_stays_text(reworded, text, shown):
    dialect = reworded(f"costs = '{text}'")
    assert dialect.plain(costs()) == shown
    assert TokenKind.MATH not in {token.kind for token in dialect.tokens(costs())}


def test_words_inside_mathematics_are_not_evaluated(reworded):
    tokens = list(reworded("costs = 'sum of x'").tokens(f"$a/{costs()}$"))
    assert (TokenKind.LITERAL, "sum of x") in tokens


def test_plurals_follow_the_language(reworded):
    forms = 'steps = { one = "{count} krok", few = "{count} kroki", other = "{count} kroków" }'
    plain = reworded(forms, "pl").plain
    assert [plain(steps(count)) for count in (1, 22, 5)] == ["1 krok", "22 kroki", "5 kroków"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('cost = "x"', 'Did you mean "Demo.costs"'),
        ('costs = "{prize}"', 'Did you mean "price"'),
        ('costs = "@alpah"', 'Did you mean "alpha"'),
        ('costs = "[[slop|x]]"', 'Did you mean "slope"'),
        ('costs = "[[slope|x"', "pair up"),
        ('costs = "x]]"', "pair up"),
        ('costs = "a { b"', "stands alone"),
        ('costs = "\\ue000"', "U\\+E000"),
        ("costs = 5", "between quotes"),
        ('costs = { one = "a", other = "b" }', "no {count}"),
        ('steps = { one = "a" }', "write plurals"),
    ],
)
def test_a_mistake_names_the_message_and_the_cure(reworded, line, says):
    with pytest.raises(InputError, match=says) as error:
        reworded(line)
    assert "Demo." in str(error.value)


def test_the_script_explains_its_values_and_reads_back(tmp_path, known):
    script = script_of(known.values(), Phrasebook(), [])
    assert "# {price}: what it costs" in script
    assert tomllib.loads(script)["Demo"]["steps"]["one"] == "{count} step"
    (tmp_path / "words.toml").write_text(script, encoding="utf-8")
    assert read_words(tmp_path / "words.toml", known).texts == {
        k: m.english for k, m in known.items()
    }


def test_our_own_messages_keep_the_rules_of_a_teachers():
    for message in our_messages().values():
        assert fault_in_forms(message.english, message.values) is None, message.id
        assert all(message.values.values()), f"{message.id} has a value with no explanation"
        used = {piece for form in message.english.values() for piece in pieces(form)}
        assert {name for kind, name in used if kind is Piece.VALUE} | {"count"} >= set(
            message.values
        ), message.id
        assert not any("$" in form for form in message.english.values()), message.id
        assert {name for kind, name in used if kind is Piece.OPEN} <= set(TEXT_ROLES)
