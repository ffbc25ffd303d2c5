"""A build with nothing to do leaves a large file unread, and is never fooled by that."""

import os

import pytest

from costbowl.core.lessons import lesson
from costbowl.publish import cli
from costbowl.publish.build import plan, receipt

from support.family import FAMILY

DATA = FAMILY["rows_10000"] + "4,NA\n1.25,7.5\n"


class DataWasRead(Exception):
    pass


@pytest.fixture
def build(unbuilt, tmp_path, monkeypatch, capsys):
    """Runs the command here. The lesson's one clip is impossible, which spares a render."""
    equal_x = "x,y\n" + "".join(f"4,{row}.125\n" for row in range(12_000)) + "4,NA\n"
    unbuilt.start(["TwoDots"], equal_x)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(unbuilt.folder)

    def build(*args, may_read=True):
        def refuse(*args):
            raise DataWasRead

        with monkeypatch.context() as patch:
            if not may_read:
                patch.setattr(lesson, "read_table", refuse)
            status = cli.app(["build", *args], standalone_mode=False)
        return status, *capsys.readouterr()

    return build


def test_it_says_the_same_without_reading_whatever_the_files_time(build, unbuilt):
    said = build()
    assert "Skipped line 12002" in said[2]
    os.utime(unbuilt.data, (0, 0))
    assert build(may_read=False) == said
    assert build("--check", may_read=False)[:2] == (0, "renders/site is up to date.\n")


def test_any_change_sends_it_back_to_the_data(build, unbuilt, monkeypatch):
    def reads(*args):
        with pytest.raises(DataWasRead):
            build(*args, may_read=False)

    build()
    for option in ("--quality=l", "--x=2", "--only=OneDot", "--narrate", "--storyboard"):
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
    for module, name in [(receipt, "source_digest"), (plan, "source_digest"), (plan, "_version")]:
        with monkeypatch.context() as patch:
            patch.setattr(module, name, lambda *names: "another")
            reads()
    assert build(may_read=False)[0] == 0


def test_data_saved_while_it_is_read_leaves_no_receipt(build, unbuilt, monkeypatch):
    before, read_table = unbuilt.data.read_bytes(), lesson.read_table

    def read_other_data(*args):
        unbuilt.edit("4,0.125", "4,0.875")
        table = read_table(*args)
        unbuilt.data.write_bytes(before)
        return table

    with monkeypatch.context() as patch:
        patch.setattr(lesson, "read_table", read_other_data)
        build()
    assert build("--check")[0] == 1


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


def test_new_words_a_new_logo_or_an_edited_own_clip_void_the_receipt(unbuilt):
    unbuilt.start(["mine.py:MyClip"], settings='words = "words.toml"\nlogo = "crest.svg"')
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="5"/></svg>'
    files = {"words.toml": '[parts]\nfitting = "5"', "crest.svg": svg, "mine.py": "A = 5"}

    def key(changed=None):
        for name, text in files.items():
            (unbuilt.folder / name).write_text(text.replace("5", "6") if name == changed else text)
        inputs = lesson.find_inputs(unbuilt.lesson)
        return receipt.Shortcut(inputs, None, None, unbuilt.site)._key("data")

    assert len({key(), key(), *map(key, files)}) == 4
