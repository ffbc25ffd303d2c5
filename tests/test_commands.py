import json
import sys
import tomllib

import pytest

from support.family import FAMILY
from support.processes import ROOT, contents, costbowl_command, run, started, succeed


def costbowl(folder, *args):
    return run(costbowl_command(*args), folder)


def test_fit_for_people(tmp_path):
    assert "ŷ ≈ 1.1429x + 1.0530" in succeed(costbowl_command("fit"), tmp_path).stdout


def test_fit_picks_rows_and_says_what_the_cells_mean(tmp_path):
    rows = "Kraj,Data,Bieg\nŁotwa,2020-01-01,3:41.5\nPL,2020-01-02,1:00\nŁotwa,2020-01-03,3:40.5\n"
    (tmp_path / "a.csv").write_text(rows, "cp1250")
    done = costbowl(tmp_path, "fit", "a.csv", "--where", "1=Łotwa", "--encoding", "cp1250")
    for part in ("2 rows", "Data (days since 2020-01-01)", "Bieg (seconds)", "−0.5"):
        assert part in done.stdout
    assert "taken as days since the first" in done.stderr
    assert "Entity=France" in costbowl(tmp_path, "fit", "a.csv", "--where", "Polska").stderr


def test_fit_as_json_with_notices_apart(tmp_path):
    (tmp_path / "a.csv").write_text(FAMILY["builtin"] + "4,NA\n")
    done = costbowl(tmp_path, "fit", "a.csv", "--json")
    assert done.stderr == "Skipped line 9: y is missing.\n"
    assert json.loads(done.stdout) == {
        "n": 7,
        "skipped": 1,
        "x_unit": None,
        "y_unit": None,
        "unique": True,
        "w": 7415 / 6488,
        "b": 854 / 811,
        "cost": 8108657 / 18166400,
        "spread": 811 / 175,
        "r2": pytest.approx(0.4920, abs=5e-5),
        "residual_sd": pytest.approx(1.1179, abs=5e-5),
        "se_w": pytest.approx(0.5193, abs=5e-5),
        "se_b": pytest.approx(1.0394, abs=5e-5),
        "t_w": pytest.approx(2.2008, abs=5e-5),
        "p_w": pytest.approx(0.0790, abs=5e-5),
        "ci_w": pytest.approx([1.1429 - 1.3349, 1.1429 + 1.3349], abs=1e-4),
        "exact": {
            "w": "7415/6488",
            "b": "854/811",
            "cost": "8108657/18166400",
            "spread": "811/175",
        },
    }


def test_fit_of_a_tie(tmp_path):
    (tmp_path / "a.csv").write_text("2,1.60\n2,2.45\n2,3.30\n")
    fit = json.loads(costbowl(tmp_path, "fit", "a.csv", "--json").stdout)
    assert (fit["unique"], fit["w"], fit["b"], fit["exact"]["cost"]) == (
        False,
        None,
        None,
        "289/1200",
    )
    assert "tie" in costbowl(tmp_path, "fit", "a.csv").stdout


def test_a_header_stays_text_in_the_terminal(tmp_path):
    (tmp_path / "a.csv").write_text("[red]<script>,\x1b[2Ja --> b\n" + "1,2\n2,5\n" * 20)
    shown = costbowl(tmp_path, "fit", "a.csv").stdout
    assert "[red]<script>" in shown
    assert "\\x1b[2Ja --> b" in shown


def test_bad_input_exits_2_with_one_line(tmp_path):
    (tmp_path / "clips.toml").write_text('clips = ["Bowl"]')
    (tmp_path / "a.csv").write_text("x,y\n1e99,2e-99\n2e99,3e-99\n3e99,7e-99\n4e99,6e-99\n")
    (tmp_path / "far.toml").write_text('data = "a.csv"\nstart = { w = 1e100, b = 0 }')
    for args, message in [
        (("fit", "gone.csv"), "gone.csv"),
        (("fit", "."), "directory"),
        (("build", "--only", "BowlDecent"), 'Did you mean "BowlDescent"'),
        (("build", "clips.toml"), 'no clip "Bowl"'),
        (("build", "a.csv", "--out", "clips.toml"), "not a folder"),
        (("build", "far.toml"), "`start` is too far"),
    ]:
        done = costbowl(tmp_path, *args)
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
        assert message in done.stderr


def test_a_clip_whose_numbers_outgrow_floats_is_impossible(unbuilt):
    huge = "worked_rate = 1e100\nworked_points = [[1e100, 1e100], [1, 2]]"
    said = unbuilt.start(["WorkedStep"], settings=huge).build().stdout
    assert "impossible WorkedStep: WorkedStep would need numbers beyond" in said


def test_the_built_in_dots_are_never_used_in_silence(tmp_path):
    assert "built-in dots" in costbowl(tmp_path, "fit").stderr
    (tmp_path / "lesson.toml").write_text('title = "Mine"')
    assert "built-in dots" in costbowl(tmp_path, "fit").stderr
    costbowl(tmp_path, "init", "mine")
    assert costbowl(tmp_path, "fit", "mine/lesson.toml").stderr == ""


def test_redirected_output_is_utf8_whatever_the_code_page(tmp_path):
    (tmp_path / "a.csv").write_text("1,-3\n2,-5\n")
    windows = {"env": {"PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}
    assert "ŷ = −2x − 1" in run(costbowl_command("fit", "a.csv"), tmp_path, **windows).stdout
    assert "价.csv" in run(costbowl_command("fit", "价.csv"), tmp_path, **windows).stderr


def with_library(folder, name, code):
    """Builds through the script's entry point, with this code in a library's place."""
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    module, function = scripts["costbowl"].split(":")
    (folder / "libraries").mkdir()
    (folder / "libraries" / f"{name}.py").write_text(code)
    script = f"from {module} import {function}; {function}()"
    command = [sys.executable, "-c", script, "build", "--quality", "l"]
    with started(command, folder, {"PYTHONPATH": str(folder / "libraries")}) as process:
        return process.communicate(timeout=120)[0], process.returncode


@pytest.mark.parametrize("library", ["manim", "cairo", "typer"])
def test_a_missing_library_is_one_message(unbuilt, library):
    missing = f"raise ModuleNotFoundError(\"No module named '{library}'\")"
    said, status = with_library(unbuilt.folder, library, missing)
    assert (status, len(said.splitlines())) == (1, 1), said
    assert f"'{library}'" in said
    assert "Install costbowl again" in said


@pytest.mark.parametrize("library", ["typer", "jinja2", "manim"])
def test_ctrl_c_while_a_library_loads_says_nothing(unbuilt, library):
    ctrl_c = "import os, signal, time; os.killpg(0, signal.SIGINT); time.sleep(0.5)"
    assert with_library(unbuilt.folder, library, ctrl_c) == ("", 130)


def test_init_starts_a_lesson_and_overwrites_nothing(tmp_path):
    (tmp_path / "data.csv").write_text("1,3\n2,5\n")
    assert costbowl(tmp_path, "init").returncode == 0
    assert "ŷ = 2x + 1" in costbowl(tmp_path, "fit").stdout
    (tmp_path / "lesson.toml").write_text("# mine")
    before = contents(tmp_path)
    assert costbowl(tmp_path, "init").returncode == 2
    assert contents(tmp_path) == before
    costbowl(tmp_path, "init", "new/lesson")
    assert "1.1429" in costbowl(tmp_path, "fit", "new/lesson/lesson.toml").stdout
    (tmp_path / "new/lesson/data.csv").write_text("Hours,Mark\n1,3\n2,5\n")
    assert "ŷ = 2x + 1" in costbowl(tmp_path, "fit", "new/lesson/lesson.toml").stdout


def test_list_has_the_whole_lesson_in_order(tmp_path):
    names = [line.split()[0] for line in costbowl(tmp_path, "list").stdout.splitlines()]
    assert (len(names), names[0], names[9], names[-1]) == (32, "TwoWorlds", "BowlDescent", "Recap")


def test_commands_that_render_nothing_never_import_manim(tmp_path):
    for args in (["fit"], ["list"], ["build", "--check"]):
        done = run([sys.executable, "-X", "importtime", *costbowl_command(*args)], tmp_path)
        assert " costbowl.core.maths.cost\n" in done.stderr
        assert " manim\n" not in done.stderr
        assert args != ["fit"] or " scipy\n" not in done.stderr
