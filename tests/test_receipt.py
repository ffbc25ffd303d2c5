"""A build with nothing to do leaves the data unparsed, and is never fooled by that."""

import os
from contextlib import contextmanager

import pytest
from pydantic import RootModel

import costbowl
from costbowl.core.lessons import lesson
from costbowl.publish import cli, snapshot
from costbowl.publish.build import hashing, site
from costbowl.publish.build.request import Request
from costbowl.publish.cache import Cache

from support.exports import export
from support.family import FAMILY
from support.processes import contents

DATA = FAMILY["rows_10000"] + "4,NA\n1.25,7.5\n"


class DataWasRead(Exception):
    pass


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@contextmanager
def unread(forbidden=True):
    def refuse(*args):
        raise DataWasRead

    with pytest.MonkeyPatch.context() as patch:
        if forbidden:
            patch.setattr(lesson, "read_table", refuse)
        yield


@pytest.fixture
def build(unbuilt, monkeypatch, capsys):
    """Runs the command here. The lesson's one clip is impossible, which spares a render."""
    equal_x = "x,y\n" + "".join(f"4,{row}.125\n" for row in range(12_000)) + "4,NA\n"
    unbuilt.start(["TwoDots"], equal_x)
    monkeypatch.chdir(unbuilt.folder)

    def build(*args, may_read=True):
        with unread(not may_read):
            status = cli.app(["build", *args], standalone_mode=False)
        return status, *capsys.readouterr()

    return build


def test_it_says_the_same_without_reading_whatever_the_files_time(build, unbuilt):
    said = build()
    assert "Skipped line 12002" in said[2]
    os.utime(unbuilt.data, (0, 0))
    notice = "Notices on this data: 1, as before. `costbowl fit` prints them.\n"
    assert build(may_read=False) == (*said[:2], notice)
    assert build("--check", may_read=False)[:2] == (0, "renders/site is up to date.\n")


@pytest.mark.parametrize("rows", [2, 12_000])
def test_every_build_names_its_columns_and_the_cache_holds_no_text(build, unbuilt, tmp_path, rows):
    data = "".join(f"Ada,4,{71 + row}.5\n" for row in range(rows))
    unbuilt.start(["TwoDots"], f"Pupil,Shoe size,Secret mark\nCy,4,NA\n{data}")
    (old := tmp_path / "cache/costbowl/builds").mkdir(parents=True)
    (old / f"{'a' * 64}.json").write_text('{"remarks": ["Secret mark"]}')
    first, again, storyboard = build(), build(may_read=rows == 2), build("--storyboard")
    for said in (first, again, storyboard):
        assert 'x is "Shoe size", y is "Secret mark". The site and its clips show' in said[1]
    assert "Skipped line 2" in first[2]
    assert ("Skipped line 2" in again[2]) == (rows == 2)
    stored = b"".join(path.read_bytes() for path in old.parent.rglob("*.json"))
    assert b"TwoDots" in stored
    assert not any(text in stored for text in (b"Shoe", b"Secret", b"Skipped", b"Ada"))


def test_a_damaged_receipt_only_costs_time(build, tmp_path):
    said = build()
    for path in (tmp_path / "cache/costbowl/receipts").iterdir():
        path.write_bytes(path.read_bytes()[1:])
    assert build() == said


def test_any_change_sends_it_back_to_the_data(build, unbuilt, tmp_path, monkeypatch):
    def reads(*args):
        with pytest.raises(DataWasRead):
            build(*args, may_read=False)

    (tmp_path / "library-1.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    # Each command is a new process, which looks at the installation afresh.
    monkeypatch.setattr(snapshot, "installation_digest", hashing.installation_digest.__wrapped__)
    build()
    for option in ("--quality=l", "--x=2", "--only=OneDot", "--narrate", "--storyboard", "--force"):
        reads(option)
    for path, old, new in [
        (unbuilt.data, b"4,77.125", b"4,78.125"),
        (unbuilt.lesson, b"clips", b'title = "Mine"\nclips'),
        (unbuilt.site / "index.html", b"<main", b"<mine"),
        (unbuilt.site / ".costbowl-files", b"index.html", b""),
    ]:
        before, state = path.read_bytes(), path.stat()
        path.write_bytes(before.replace(old, new))
        os.utime(path, ns=(state.st_atime_ns, state.st_mtime_ns))
        reads()
        path.write_bytes(before)
    assert build(may_read=False)[0] == 0
    (tmp_path / "library-1.dist-info").rename(tmp_path / "library-2.dist-info")
    reads()


def test_data_saved_while_it_is_parsed_does_not_reach_the_build(build, unbuilt, monkeypatch):
    read_table = lesson.read_table

    def read_after_a_save(*args):
        unbuilt.edit("4,0.125", "4,0.875")
        return read_table(*args)

    with monkeypatch.context() as patch:
        patch.setattr(lesson, "read_table", read_after_a_save)
        build()
    assert build("--check")[0] == 1
    unbuilt.edit("4,0.875", "4,0.125")
    assert build("--check", "--jobs=1")[0] == 0
    assert "<td>0.125</td>" in (unbuilt.site / "index.html").read_text("utf-8")


def test_a_page_edited_before_the_build_ends_is_not_vouched_for(build, unbuilt, monkeypatch):
    page = unbuilt.site / "index.html"
    monkeypatch.setattr(site.Summary, "close", lambda *args: page.write_text("Edited."))
    build()
    assert build("--check")[0] == 1


def test_python_takes_the_commands_receipt_and_still_has_the_file_as_it_was(build, unbuilt):
    build()
    with unread(), pytest.warns(costbowl.DataWarning, match="Notices on this data: 1"):
        known = costbowl.Lesson("lesson.toml")
        unbuilt.data.write_text("x,y\nnone,here\n")
        before = unbuilt.files
        known.build()
    assert (known.fit().n, known.build("other").read_bytes(), unbuilt.files) == (
        12_000,
        (unbuilt.site / "index.html").read_bytes(),
        before,
    )
    for _ in range(2):
        with pytest.raises(costbowl.InputError, match=r"data\.csv"):
            costbowl.Lesson("lesson.toml")


def test_a_table_has_a_receipt_of_its_own(tmp_path, monkeypatch):
    def build(y):
        table = {"x": [4, 4], "y": [1, y]}
        return costbowl.Lesson(table, clips=["TwoDots"]).build(tmp_path / "site").read_text("utf-8")

    assert "<td>77</td>" in build(77) and "<td>78</td>" in build(78)
    monkeypatch.delattr(Request, "plan")
    assert "<td>78</td>" in build(78)


def test_a_logo_that_changed_after_the_lesson_was_made_is_refused(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="5"/></svg>'
    (logo := tmp_path / "crest.svg").write_text(svg)
    made = costbowl.Lesson({"x": [4, 4], "y": [1, 2]}, logo=logo)
    logo.write_text(svg.replace('"5"', '"6"'))
    for draw in (lambda: made.build(tmp_path / "site"), lambda: made.clip("OneDot", out=tmp_path)):
        with pytest.raises(costbowl.InputError, match=r"crest\.svg has changed"):
            draw()


def test_exports_that_only_repack_a_built_site_leave_the_data_unparsed(course, monkeypatch):
    monkeypatch.setattr(snapshot, "_LARGE", 0)
    for folder in ("parsed", "unparsed"):
        with unread(folder == "unparsed"):
            for kind, name in (("film", "f.mp4"), ("scorm", "z.zip")):
                export(course, kind, f"{folder}/{name}")
    assert contents(course.folder / "parsed") == contents(course.folder / "unparsed")


def test_the_cache_drops_the_longest_unused_and_no_other_file(tmp_path):
    cache, text, (a, b, c, d) = Cache(tmp_path, 25_000), RootModel[str], (k * 64 for k in "abcd")
    (tmp_path / "mine.json").write_text("x" * 30_000)
    for age, key in enumerate((a, b)):
        cache.put(key, text("x" * 10_000))
        os.utime(tmp_path / f"{key}.json", (age, age))
    assert cache.get(a, text)
    cache.put(c, text("x" * 10_000))
    assert {path.stem for path in tmp_path.iterdir()} == {"mine", a, c}
    cache.put(d, text("x" * 30_000))
    assert {path.stem for path in tmp_path.iterdir()} == {"mine", d}


@pytest.mark.sweep
def test_a_damaged_or_outdated_clip_is_not_vouched_for(build, unbuilt):
    unbuilt.start(["SpreadTable"], DATA)
    build("--quality=l")
    assert "skipped    SpreadTable" in build("--quality=l", may_read=False)[1]
    movie = unbuilt.site / "SpreadTable.mp4"
    whole = movie.read_bytes()
    movie.write_bytes(whole[:-1])
    assert "damaged" in build("--quality=l", "--check")[1]
    movie.write_bytes(whole)
    unbuilt.data.write_text("x,y\n" + "4,1.125\n" * 15_000)
    assert "outdated   SpreadTable" in build("--only=TwoDots")[1]
    assert build("--only=TwoDots", "--check")[0] == 1


def test_new_words_or_a_new_logo_void_the_receipt(unbuilt):
    unbuilt.start(settings='words = "words.toml"\nlogo = "crest.svg"')
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="5"/></svg>'
    files = {"words.toml": '[parts]\nfitting = "5"', "crest.svg": svg}

    def key(changed=None):
        for name, text in files.items():
            (unbuilt.folder / name).write_text(text.replace("5", "6") if name == changed else text)
        inputs = lesson.find_inputs(unbuilt.lesson)
        return Request(snapshot.Snapshot(*inputs), unbuilt.site, None, None, None, False)._key()

    assert len({key(), key(), *map(key, files)}) == 3
