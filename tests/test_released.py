"""What users stored with a release opens whole.

released/course is a lesson and the site that commit cde65f6 built from it, and released/fit.json
is what its `fit --json` printed. Never regenerate them.
"""

import json
import shutil
from pathlib import Path

import pytest

from costbowl.core.lessons.released_words import released_messages
from costbowl.core.text.extraction import our_messages
from costbowl.publish.manifest import read_manifest

from support.processes import contents, costbowl_command, run, succeed

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(RELEASED / "course", tmp_path / "course")


def build(folder, *args):
    return run(costbowl_command("build", "--quality", "l", "--out", "site", *args), folder)


def test_its_lesson_file_gives_the_same_fit(old):
    before = json.loads((RELEASED / "fit.json").read_bytes())
    now = json.loads(succeed(costbowl_command("fit", "--json"), old).stdout)
    assert {key: now[key] for key in before} == before


def test_its_manifest_reads_whole(old):
    (stored,) = json.loads((old / "site" / "manifest.json").read_bytes())["clips"]
    (record,) = read_manifest(old / "site").clips
    assert record.model_dump(exclude_unset=True) == stored
    assert record.is_intact(old / "site")


def test_its_site_is_brought_up_to_date_and_no_file_is_lost(old):
    (old / "site" / "notes.txt").write_text("mine")
    before = contents(old / "site")
    assert build(old, "--check").returncode == 1
    assert contents(old / "site") == before
    done = build(old)
    assert done.returncode == 0, done.stderr
    assert contents(old / "site").keys() >= before.keys()
    assert (old / "site" / "notes.txt").read_text() == "mine"
    (stored,) = read_manifest(RELEASED / "course" / "site").clips
    (record,) = read_manifest(old / "site").clips
    assert {name: record.figures[name] for name in stored.figures} == stored.figures
    assert build(old, "--check").returncode == 0


def test_a_released_message_that_remains_keeps_its_values():
    """Teachers' words files name them. A message that needs other values takes a new id."""
    known = our_messages()
    lost = {
        key: set(then.values) - known[key].values.keys()
        for key, then in released_messages().items()
        if key in known
    }
    assert lost
    assert not {key: values for key, values in lost.items() if values}
