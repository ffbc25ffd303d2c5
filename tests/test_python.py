"""`import costbowl`."""

import json
import re
import sys
from dataclasses import asdict
from fractions import Fraction as F
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pandas as pd
import polars as pl
import pytest

import costbowl
from costbowl import Lesson, rendered

from support.processes import ROOT, contents, costbowl_command, frames_of, succeed
from support.site import short_course

DOTS = {"Hours": [1.0, 2, 3.5, 4], "Mark": [2.1, 4, 5, 9]}
YEARS = {"Year": [2001, 2004, 2010, 2019], "Sales": [5, 6.5, 9, 11]}
NOTEBOOK = ROOT / "examples" / "notebook.ipynb"


@pytest.fixture(autouse=True)
def beside_a_stray_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lesson.toml").write_text("not a lesson")
    monkeypatch.setenv("COSTBOWL_LESSON", "missing.toml")


def test_each_step_loads_only_what_it_needs(tmp_path):
    code = f"""
import sys, costbowl
assert [name for name in sys.modules if name.startswith("costbowl.")] == []
lesson = costbowl.Lesson({DOTS})
lesson.fit(), lesson.descent()
assert not {{"manim", "pandas", "polars", "typer", "cairo"}} & sys.modules.keys()
"""
    succeed([sys.executable, "-c", code], tmp_path)


def test_nothing_of_ours_imports_the_interface():
    """It is in no clip's fingerprint."""
    names = "|".join(["Lesson", *(path.stem for path in ROOT.glob("api/[a-z]*.py"))])
    imports = re.compile(rf"(?m)^ *(?:from|import) costbowl(?:$|(?:\.| import .*)(?:{names})\b)")
    files = [path for top in ("core", "scenes", "publish") for path in ROOT.glob(f"{top}/**/*.py")]
    assert [path for path in files if imports.search(path.read_text("utf-8"))] == []
    assert imports.search((ROOT / "api" / "lesson.py").read_text("utf-8"))


def test_the_fit_is_the_commands(tmp_path):
    pd.DataFrame(DOTS).to_csv("dots.csv", index=False)
    said = json.loads(succeed(costbowl_command("fit", "dots.csv", "--json"), tmp_path).stdout)
    for source in (DOTS, pd.DataFrame(DOTS), pl.DataFrame(DOTS), "dots.csv", Path("dots.csv")):
        assert asdict(Lesson(source).fit()) == {"both": None, **said}
    assert [said["w"], said["b"]] == pytest.approx(np.polyfit(*DOTS.values(), 1))


def test_what_is_skipped_or_assumed_is_a_warning():
    with pytest.warns(costbowl.DataWarning, match="Skipped row 1: y is missing") as caught:
        lesson = Lesson({"x": [1, 2, 3], "y": [1, None, 4]})
    assert (lesson.skipped, caught[0].filename) == ([(1, "y is missing")], __file__)
    with pytest.warns(costbowl.DataWarning, match="built-in dots"):
        assert Lesson().fit().unique


def test_keys_replace_a_lesson_files_and_paths_start_here():
    Path("course").mkdir()
    Path("course/a.toml").write_text('data = "gone.csv"\ncost = "sse"\nx = "Mark"\nrate = 0.5')
    Path("words.toml").write_text('[OneDot]\ntitle = "Mine"')
    pd.DataFrame(DOTS).to_csv("dots.csv", index=False)
    for data in (DOTS, "dots.csv"):
        lesson = Lesson("course/a.toml", data=data, x="Hours", words=Path("words.toml"), rate=None)
        assert lesson.fit().cost == pytest.approx(8 * Lesson(DOTS).fit().cost)
        assert lesson._snapshot.settings.rate == F(1, 2)


def test_floats_in_keys_are_their_shortest_decimals():
    keys = {"rate": np.float32(0.1), "rates": np.array([0.1, 0.2, 3]), "pace": 0.7}
    settings = Lesson(DOTS, x=np.int64(1), start={"w": 0.3, "b": 1e-7}, **keys)._snapshot.settings
    assert (settings.rate, settings.pace) == (F("0.1"), F("0.7"))
    assert settings.rates == (F("0.1"), F("0.2"), 3)
    assert (settings.start.w, settings.start.b) == (F("0.3"), F("1e-7"))


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Lesson(DOTS, rat=1), 'unknown key "rat". Did you mean "rate"'),
        (lambda: Lesson(DOTS, rate=-1), "above 0"),
        (lambda: Lesson(DOTS, rate=float("nan")), "finite"),
        (lambda: Lesson(DOTS, rate=True), "write a number"),
        (lambda: Lesson(DOTS, x="Hour"), 'Did you mean "Hours"'),
        (lambda: Lesson(DOTS, where={"Hours": [1, 2]}), '"where" has the wrong form'),
        (lambda: Lesson(DOTS | YEARS), "Choose with x= and y="),
        (lambda: Lesson(DOTS, data=DOTS), "twice"),
        (lambda: Lesson(DOTS, sheet="A"), "no sheet"),
        (lambda: Lesson(None), "cannot be a NoneType"),
        (lambda: Lesson("gone.csv"), "Cannot read gone.csv"),
        (lambda: Lesson(DOTS).clip("OneDott"), 'Did you mean "OneDot"'),
        (lambda: Lesson(DOTS).clip("OneDot", "low"), "quality='low'"),
        (lambda: Lesson(DOTS).build(jobs=0), "jobs=0"),
        (lambda: Lesson(DOTS).build(only=[]), "only="),
        (lambda: Lesson({"x": [1], "y": [1]}).clip("TwoDots"), "TwoDots"),
    ],
)
def test_a_mistake_is_an_exception(call, says):
    with pytest.raises(costbowl.InputError, match=re.escape(says)):
        call()


def test_the_descent_is_the_textbook_loop():
    run = Lesson(DOTS, rate=0.02, start={"w": -1, "b": 3}, rescale=False).descent()
    (x, y), w, b = map(np.array, DOTS.values()), -1, 3
    assert len(run) > 100
    for step, row in enumerate(run):
        error = w * x + b - y
        assert row == pytest.approx((step, w, b, np.mean(error**2) / 2), abs=1e-10)
        w, b = w - 0.02 * np.mean(error * x), b - 0.02 * np.mean(error)
    for table in (pd.DataFrame(run), pl.DataFrame(run)):
        assert (list(table.columns), len(table)) == (["step", "w", "b", "cost"], len(run))


@pytest.mark.parametrize("rescale", [True, False])
def test_the_descent_is_in_the_datas_units_however_long_it_is(rescale):
    lesson = Lesson(YEARS, rescale=rescale)
    run, fit, (x, y) = lesson.descent(), lesson.fit(), map(np.array, YEARS.values())
    assert (len(run) > 10**9) != rescale
    arrives = (run[-1].w, run[-1].b) == pytest.approx((fit.w, fit.b), rel=0.01)
    assert arrives == (run.converged_at is not None) == rescale
    rows = run.waypoints
    assert (len(rows) <= 3001, rows[-1], list(run[5:7])) == (True, run[-1], rows[5:7])
    for row in rows:
        assert row.cost == pytest.approx(np.mean((row.w * x + row.b - y) ** 2) / 2)
    assert len(repr(run)) < 1000


@pytest.mark.sweep
def test_a_script_with_no_guard_builds_the_commands_bytes(course, first_build):
    (course.folder / "script.py").write_text(
        "import costbowl, pandas\n"
        "print('started')\n"
        "lesson = costbowl.Lesson(pandas.read_csv('data.csv'), clips=['OneDot', 'SpreadTable'])\n"
        "assert lesson.build('renders/site', quality='l').name == 'index.html'\n"
        "clip = lesson.clip('OneDot', 'l')\n"
        "made = clip.path.stat().st_mtime_ns\n"
        "assert lesson.clip('OneDot', 'l').path.stat().st_mtime_ns == made\n"
        "assert 'data:video/mp4;base64,AAAA' in clip._repr_html_()\n"
        "clip.save('mine.mp4')\n"
    )
    said = succeed([sys.executable, "script.py"], course.folder).stdout
    assert (said.count("started"), "2 skipped" in said) == (1, True)
    assert course.files == contents(first_build.site)
    assert (course.folder / "mine.mp4").read_bytes() == (course.site / "OneDot.mp4").read_bytes()


def test_clips_are_dropped_when_old_unless_their_files_were_asked_for(tmp_path, monkeypatch):
    def clip(mark, **options):
        lesson = Lesson({"x": [1, 2], "y": [1, mark]}, pace=2)
        return lesson.clip("course/short.py:Blank", "l", **options)

    short_course(tmp_path / "course")
    monkeypatch.setattr(rendered, "_MOST_BYTES", 1)
    out = Path("renders/clips")
    handed, named, played = clip(2).path, clip(3, out=out), clip(4)
    (handed.parent / "notes.txt").write_text("mine")
    clip(5)
    assert (len(list(out.glob("*/*.json"))), len(list(out.glob("*/Blank.mp4")))) == (1, 2)
    assert frames_of(handed) and (handed.parent / "notes.txt").read_text() == "mine"
    assert frames_of(played.save("played.mp4")) and frames_of(played.path)
    assert len({handed, named.path, played.path}) == 3
    monkeypatch.delattr(rendered, "results_of")
    assert "data:video/mp4;base64,AAAA" in clip(5)._repr_html_()


def test_two_clips_of_one_file_are_not_taken_for_each_other(tmp_path):
    short_course(tmp_path / "course")
    lesson = Lesson({"x": [1, 2], "y": [1, 2]}, pace=2)
    blank, lights = (lesson.clip(f"course/short.py:{name}", "l") for name in ("Blank", "Lights"))
    assert (blank.name, lights.name) == ("Blank", "Lights")
    assert blank.path.read_bytes() != lights.path.read_bytes()


def test_a_clip_that_fails_raises():
    Path("mine.py").write_text("raise SystemExit(3)")
    with pytest.raises(costbowl.InputError, match=r"Mine: .*mine.py, line 1"):
        Lesson(DOTS, clips=["mine.py:Mine"]).build("site")
    Path("mine.py").write_text("import costbowl\nraise costbowl.ImpossibleClip('No dots.')")
    with pytest.raises(costbowl.ImpossibleClip, match="No dots"):
        Lesson(DOTS, clips=["mine.py:Mine"]).clip("Mine")


def test_the_notebook_has_no_outputs_and_the_manual_has_its_loop():
    cells = nbformat.read(NOTEBOOK, 4).cells
    assert not any(cell.get("outputs") for cell in cells)
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert cells[-1].source.removesuffix("answers") in manual


@pytest.mark.sweep
def test_the_notebook_plays_a_clip_and_writes_an_answer_key():
    notebook = nbclient.execute(nbformat.read(NOTEBOOK, 4))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.output_type for output in outputs] == ["execute_result"] * 4
    assert outputs[2].data["text/html"].startswith("<video controls")
    key = pd.read_csv("answer-key.csv")
    assert len(set(key.slope)) == len(key) == 30
