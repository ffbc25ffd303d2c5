"""What users stored with a release opens whole.

released/course is a lesson and the site that commit cde65f6 built from it, and released/fit.json
is what its `fit --json` printed. released/second has the same from commit dca4e30, with the site
packed, and also all that its `script` printed and its manual's clips. Never regenerate them.
"""

import json
import re
import shutil
import tarfile
import tomllib
from pathlib import Path

import pytest

from costbowl.core.lessons.lesson import load_lesson
from costbowl.core.lessons.released_words import released_messages
from costbowl.core.text.extraction import our_messages
from costbowl.publish.manifest import read_manifest

from support.processes import contents, costbowl_command, run, succeed

RELEASED = Path(__file__).parent / "released"
SECOND = RELEASED / "second"


@pytest.fixture(params=[RELEASED, SECOND], ids=["cde65f6", "dca4e30"])
def release(request):
    return request.param


@pytest.fixture
def old(release, tmp_path):
    course = shutil.copytree(release / "course", tmp_path / "course")
    if release == SECOND:
        with tarfile.open(SECOND / "site.tar.xz") as packed:
            (course / "site").mkdir()
            for file in packed:
                (course / "site" / file.name).write_bytes(packed.extractfile(file).read())
    return course


def build(folder, *args):
    return run(costbowl_command("build", "--quality", "l", "--out", "site", *args), folder)


def test_its_lesson_file_gives_the_same_fit(release, old):
    before = json.loads((release / "fit.json").read_bytes())
    now = json.loads(succeed(costbowl_command("fit", "--json"), old).stdout)
    assert {key: now[key] for key in before} == before


def test_its_manifest_reads_whole(old):
    (stored,) = json.loads((old / "site" / "manifest.json").read_bytes())["clips"]
    (record,) = read_manifest(old / "site").clips
    assert record.model_dump(mode="json", exclude_unset=True) == stored
    assert record.is_intact(old / "site")


def test_its_site_is_brought_up_to_date_and_no_file_is_lost(old):
    (old / "site" / "notes.txt").write_text("mine")
    before, (stored,) = contents(old / "site"), read_manifest(old / "site").clips
    assert build(old, "--check").returncode == 1
    assert contents(old / "site") == before
    done = build(old)
    assert done.returncode == 0, done.stderr
    assert contents(old / "site").keys() >= before.keys()
    assert (old / "site" / "notes.txt").read_text() == "mine"
    (record,) = read_manifest(old / "site").clips
    assert {name: record.figures[name] for name in stored.figures} == stored.figures
    assert build(old, "--check").returncode == 0


@pytest.fixture
def worded(tmp_path):
    def lesson(words):
        (tmp_path / "words.toml").write_text(words, "utf-8")
        (tmp_path / "lesson.toml").write_text('words = "words.toml"')
        return load_lesson(tmp_path / "lesson.toml")

    return lesson


def test_its_whole_script_follows_todays_words_in_silence(worded):
    lesson = worded((SECOND / "words.toml").read_text("utf-8"))
    assert (lesson.style.phrasebook.texts, lesson.notices) == ({}, ())


def test_its_whole_script_keeps_each_reworded_title(worded):
    script, count = re.subn(
        r'(?m)^(title = ".*)"$', r'\1!"', (SECOND / "words.toml").read_text("utf-8")
    )
    titles = {
        f"{name}.title": {"other": table["title"]}
        for name, table in tomllib.loads(script).items()
        if isinstance(table, dict) and "title" in table
    }
    assert len(titles) == count >= 25
    assert worded(script).style.phrasebook.texts == titles


def test_its_manuals_own_clips_play_to_their_last_caption(tmp_path):
    endings = {
        "BowlWithHomework": "Homework: what happens if you double α?",
        "AnnotatedBowl": "Move the line, and the marble climbs out of the bottom.",
        "BeatTheMean": "Let the line tilt, and the best it can do is J ≈",
    }
    scripts = re.findall(r"(?s)```python\n(.*?)```", (SECOND / "own-clips.md").read_text("utf-8"))
    for name, script in zip(endings, scripts, strict=True):
        (tmp_path / f"{name}.py").write_text(script, "utf-8")
    clips = [f"{name}.py:{name}" for name in endings]
    (tmp_path / "lesson.toml").write_text(f"clips = {clips}")
    said = " ".join(succeed(costbowl_command("beats"), tmp_path).stdout.split())
    assert [ending for ending in endings.values() if ending not in said] == []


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
