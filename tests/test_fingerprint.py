"""A clip's fingerprint covers the code that makes it, and no other clip's."""

import json
import re
import shutil
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path

import grimp
import pytest

import costbowl
from costbowl.core.lessons.catalogue import catalogue
from costbowl.publish.build.plan import modules_of
from costbowl.publish.build.sources import source_files

from support.processes import ROOT, succeed

PARTS = ("core", "scenes", "publish")

# Each clip in a fork of its own, which has loaded Manim and nothing of ours.
REHEARSE = """
import json, multiprocessing, os, sys
import manim

def used(name):
    opened = []
    sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
    from costbowl.publish.build import render
    from costbowl.core.lessons.entry import entry_of
    from costbowl.core.lessons.lesson import load_lesson
    entry, lesson = entry_of(name), load_lesson()
    render.rehearse(render.scene_class(entry), entry.facts(lesson), lesson.style)
    ours = (module for name, module in sys.modules.items() if name.startswith("costbowl"))
    loaded = [module.__file__ for module in ours if module.__file__]
    return loaded + [path for path in opened if "__pycache__" not in path and os.path.isfile(path)]

with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
    print(json.dumps(pool.map(used, sys.argv[1:], chunksize=1)))
"""


@pytest.mark.parametrize(
    "clips",
    [["OneDot", "BowlDescent"], pytest.param(list(catalogue()), marks=pytest.mark.sweep)],
    ids=["two", "all"],
)
def test_every_file_of_ours_that_a_rehearsal_loads_or_opens_is_covered(tmp_path, clips):
    said = succeed([sys.executable, "-c", REHEARSE, *clips], tmp_path).stdout
    for clip, paths in zip(clips, json.loads(said), strict=True):
        entry = catalogue()[clip]
        used = {
            path
            for path in map(Path, paths)
            if any(path.is_relative_to(ROOT / part) for part in PARTS)
        }
        assert {ROOT / "scenes" / f"{entry.module}.py", ROOT / "core/builtin/data.csv"} < used
        assert used - source_files(*modules_of(entry)) == set()


def test_the_code_covered_is_just_what_an_import_graph_reaches(monkeypatch):
    # grimp takes these as roots only under a namespace.
    monkeypatch.setattr(costbowl, "__spec__", ModuleSpec("costbowl", None, is_package=True))
    graph = grimp.build_graph(*(f"costbowl.{part}" for part in PARTS), cache_dir=None)
    for module in graph.modules:
        if (package := module.rpartition(".")[0]) in graph.modules:
            graph.add_import(importer=module, imported=package)
    for entry in catalogue().values():
        roots = modules_of(entry)
        reached = set(roots).union(*map(graph.find_upstream_modules, roots))
        code = (path.relative_to(ROOT) for path in source_files(*roots) if path.suffix == ".py")
        names = {".".join(("costbowl", *path.with_suffix("").parts)) for path in code}
        assert {name.removesuffix(".__init__") for name in names} == reached


def test_a_change_to_the_code_reaches_just_the_clips_that_use_it(course, tmp_path):
    copy = tmp_path / "copy" / "costbowl"
    for part in PARTS:
        shutil.copytree(ROOT / part, copy / part)
    elsewhere = {"PYTHONPATH": str(copy.parent)}

    def edit(name, text="# Edited.\n"):
        with (copy / name).open("a") as file:
            file.write(text)

    def due_after_editing(name):
        before = (copy / name).read_bytes()
        edit(name)
        said = course.build("--check", status=1, env=elsewhere).stdout
        (copy / name).write_bytes(before)
        return re.findall(r"(?m)^(\w+): ", said)

    course.build("--check", env=elsewhere)
    assert due_after_editing("core/facts/spread_table.py") == ["SpreadTable"]
    assert due_after_editing("scenes/engine/pen.py") == ["OneDot", "SpreadTable"]

    (copy / "scenes/drawings/new/deep").mkdir(parents=True)
    edit("scenes/drawings/new/deep/shape.py", "HERE = __file__\n")
    edit("scenes/drawings/new/deep/shape.svg")
    edit("scenes/one_dot.py", "def later():\n    from .drawings.new.deep import shape as it\n")
    assert re.findall(r"rendered +(\w+)", course.build(env=elsewhere).stdout) == ["OneDot"]
    assert due_after_editing("scenes/drawings/new/deep/shape.py") == ["OneDot"]
    assert due_after_editing("scenes/drawings/new/deep/shape.svg") == ["OneDot"]
