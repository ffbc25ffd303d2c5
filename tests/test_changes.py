"""`costbowl pin` and `costbowl diff`."""

import re
import tomllib
from base64 import b64decode
from decimal import Decimal
from fractions import Fraction
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from costbowl.core.errors import InputError
from costbowl.core.lessons.pinned import as_toml
from costbowl.publish import cli
from costbowl.publish.build.plan import make_plan

from support.family import FAMILY, lesson_of
from support.screen import family

CLIPS = 'clips = ["OneDot", "BowlDescent", "Momentum"]\n'
SCRIPT = """
from costbowl.scenes.kit import LEFT_PLOT, Clip, DataPlot, Formula, RIGHT_PANEL

class Trend(Clip):
    def construct(self):
        view = self.facts.view
        self.add(Formula("Still", RIGHT_PANEL))
        self.tell("Here is <b>some</b> data.")
        with self.beat("The dots.", id="dots"):
            plot = DataPlot(view, LEFT_PLOT)
            self.play(plot.appear(), plot.dots.reveal())
        rises = view.cost.bottom.w > 0
        self.ask("Which way?", ["Up", "Down"], 1 if rises else 2, id="guess")
        with self.beat(f"We have <b>{view.stats.count}</b> dots.", id="count"):
            pass
"""


def plan_of(data, settings=""):
    return make_plan(lesson_of(data, settings), None, None)


def pins_of(plan):
    return "".join(f"pinned.{key} = {value}\n" for key, value in plan.choices.items())


@given(st.fractions() | st.decimals(allow_nan=False, allow_infinity=False, places=12).map(Fraction))
def test_a_pinned_number_is_read_back_exactly(value):
    for scaled in (value, value / 10**30, value * 10**30):
        read = tomllib.loads(f"key = {as_toml(scaled)}", parse_float=Decimal)["key"]
        assert Fraction(read) == scaled


@family(without=["rows_10000", "years"])
def test_pinning_changes_no_clip(data):
    plain = plan_of(data)
    pinned = plan_of(data, pins_of(plain))
    assert {"start", "rate", "u", "one_dot"} <= plain.choices.keys()
    assert pinned.choices == plain.choices
    for name, job in plain.jobs.items():
        assert pinned.jobs[name].fingerprint == job.fingerprint, name


def test_pinned_choices_outlast_a_change_that_would_move_them():
    old = plan_of("years", CLIPS)
    data = FAMILY["years"] + "2026,0.7\n2032,0.8\n"
    data = re.sub(r"1984,\S+", "1984,0.41", data)
    free, kept = plan_of(data, CLIPS), plan_of(data, CLIPS + pins_of(old))
    assert free.choices["start"] != old.choices["start"]
    # Momentum needs a rate just under a limit, which has moved.
    assert [key for key in old.choices if kept.choices[key] != old.choices[key]] == [
        "Momentum.rate"
    ]
    assert "`pinned.Momentum.rate` no longer suits the data, so 0.3" in kept.lesson.remarks()[0]
    runs = [plan.jobs["BowlDescent"].facts.run for plan in (old, kept)]
    assert (runs[0][0], runs[0].rate) == (runs[1][0], runs[1].rate)
    assert kept.jobs["OneDot"].facts.figures["x"] == 1984
    assert kept.jobs["OneDot"].facts.figures["y"] == Fraction("0.41")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pinned.start = 3", r"Write: pinned.start = \["),
        ("pinned.start = [1, 2, 3]", "wrong form"),
        ('pinned.rate = "fast"', "write a number"),
        ("pinned = 1", "as `costbowl pin` prints it"),
    ],
)
def test_a_pin_that_cannot_serve_names_its_cure(line, message):
    with pytest.raises(InputError, match=message):
        plan_of("builtin", CLIPS + line)


def test_diff_says_what_a_build_then_changes(tmp_path, monkeypatch, capsys):
    def run(*args):
        return cli.app([*args], standalone_mode=False), capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(SCRIPT)
    (data := tmp_path / "data.csv").write_text("x,y\n1,2\n2,3\n3,5\n")
    (lesson := tmp_path / "lesson.toml").write_text(
        'data = "data.csv"\nclips = ["mine.py:Trend"]\n'
    )
    for command in ("diff", "pin"):
        with pytest.raises(InputError, match="no built site"):
            run(command)
    assert "changed" not in run("build", "--quality=l")[1]
    assert run("diff", "--quality=l") == (0, "renders/site is up to date.\n")
    assert tomllib.loads(run("pin")[1]) == {}

    data.write_text("x,y\n1,2\n2,3\n3,5\n4,-4\n")
    before = {path: path.read_bytes() for path in (tmp_path / "renders/site").iterdir()}
    status, said = run("diff", "--quality=l", "-o", "changes.html")
    assert {path: path.read_bytes() for path in before} == before
    slope = np.polyfit([1, 2, 3, 4], [2, 3, 5, -4], 1)[0]
    assert (status, slope) == (1, pytest.approx(-1.6))
    assert said.startswith(
        "Verdicts\n  Trend.guess, the answer: Up → Down\n"
        "The fit\n  rows: 3 → 4\n  slope: 1.5 → −1.6\n"
    )
    assert said.endswith(
        "Trend\n  Trend.count: We have <b>3</b> dots. → We have <b>4</b> dots.\n"
        "  only the picture: dots, guess\n"
    )
    page = (tmp_path / "changes.html").read_text("utf-8")
    assert "&lt;b&gt;3" in page and "Here is" not in page
    images = [Image.open(BytesIO(b64decode(each))) for each in re.findall(r'base64,([^"]+)', page)]
    was, now = (np.asarray(image.convert("L"), float) for image in images[:2])
    assert len(images) == 6
    assert np.abs(was - now)[:, 430:].max() < 90 < np.abs(was - now)[:, :430].max()

    built = run("build", "--quality=l")[1]
    assert "changed    Verdicts\n             Trend.guess, the answer: Up → Down\n" in built
    lesson.write_text(lesson.read_text() + 'theme = "light"')
    status, said = run("diff", "--quality=l")
    assert (status, said.splitlines()[0]) == (1, "No figure or caption differs, but a build is due")
