"""The commands of docs/walk-through.md, as they are printed there."""

import json
import re
import runpy

import numpy as np
import pytest

from support.processes import ROOT

WALK_THROUGH = runpy.run_path(str(ROOT / "docs" / "walk_through.py"))


@pytest.mark.sweep
def test_the_walk_through_makes_what_it_says(tmp_path):
    fit, *_ = WALK_THROUGH["follow"](tmp_path)
    (shown,) = WALK_THROUGH["blocks"]("text")
    assert shown in fit

    named = re.findall(r"`(renders/.*?)`", WALK_THROUGH["PAGE"].read_text("utf-8"))
    assert len(named) == 3
    assert [name for name in named if not (tmp_path / name).exists()] == []
    assert (tmp_path / "homework.pdf").read_bytes().startswith(b"%PDF")

    site = tmp_path / "renders" / "site"
    clips = json.loads((site / "manifest.json").read_bytes())["clips"]
    assert [clip["name"] for clip in clips] == ["SquaredErrors", "BowlDescent"]
    assert [sum(bool(beat.get("ask")) for beat in clip["beats"]) for clip in clips] == [1, 1]
    rows = np.genfromtxt(tmp_path / "marks.csv", delimiter=",", skip_header=1, usecols=(1, 2))
    line = np.polyfit(*rows[~np.isnan(rows[:, 1])].T, 1)
    assert [clips[1]["figures"][name]["value"] for name in "wb"] == pytest.approx(line)
    assert not re.search(r"\b(Ana|Gus)\b", (site / "index.html").read_text("utf-8"))
