"""Real processes, killed, starved and crossed with each other."""

import ctypes
import os
import resource
import signal
import stat
import sys
from pathlib import Path

import psutil
import pytest

from costbowl.core.errors import OutputError
from costbowl.core.files import clear_leftovers, staging_folder, write_atomically
from costbowl.publish.build.workers import _context

from support.family import FAMILY
from support.processes import (
    THUMBNAIL,
    contents,
    frames_of,
    is_encoding,
    living_in_session,
    manim_command,
    run,
    started,
    succeed,
    wait_until,
)

every_signal = pytest.mark.parametrize(
    "sign", [signal.SIGKILL, pytest.param(signal.SIGTERM, marks=pytest.mark.sweep), signal.SIGINT]
)


def interrupt(command, folder, sign):
    with started(command, folder) as process:
        wait_until(lambda: is_encoding(folder))
        # A terminal sends Ctrl-C to the whole group; `kill` reaches only the one process.
        (os.killpg if sign == signal.SIGINT else os.kill)(process.pid, sign)
        output = process.communicate(timeout=120)[0]
    assert process.returncode != 0
    assert "Traceback" not in output
    wait_until(lambda: not living_in_session(process.pid), 30)


def published(files):
    return {name: digest for name, digest in files.items() if ".costbowl-tmp-" not in name}


def with_little_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))


def without_roots_right_to_write_anywhere():
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions)


@every_signal
@pytest.mark.sweep
def test_a_killed_render_leaves_the_old_clip_and_the_next_tidies_up(tmp_path, sign):
    command = manim_command(*THUMBNAIL)
    succeed(command, tmp_path)
    before = contents(tmp_path)
    interrupt(command, tmp_path, sign)
    assert published(contents(tmp_path)) == before
    assert (contents(tmp_path) == before) == (sign != signal.SIGKILL)
    succeed(command, tmp_path)
    assert contents(tmp_path) == before


@every_signal
@pytest.mark.sweep
def test_a_killed_build_leaves_whole_files_and_no_worker(course, sign):
    before = course.files
    course.edit("2.45", "2.5")
    interrupt(course.command(), course.folder, sign)
    assert published(course.files) == before
    assert course.rendered() == ["OneDot"]
    assert course.files.keys() == before.keys()


@pytest.mark.sweep
def test_a_killed_first_build_keeps_its_work_and_knows_its_files(unbuilt, first_build):
    with started(unbuilt.command("--jobs", "1"), unbuilt.folder) as build:
        wait_until((unbuilt.site / "index.html").exists)
    wait_until(lambda: not living_in_session(build.pid), 30)
    assert unbuilt.rendered() == ["SpreadTable"]
    assert unbuilt.files == first_build.files


@pytest.mark.parametrize("fault", ["full", "read-only"])
@pytest.mark.sweep
def test_no_room_to_write_is_a_message_and_the_old_files_stay(course, fault):
    media = course.folder / "media"
    render = manim_command(*THUMBNAIL)
    succeed(render, course.folder)
    before = course.files, contents(media)
    course.edit("2.45", "2.5")
    limit = with_little_disk if fault == "full" else without_roots_right_to_write_anywhere
    folders = [course.site, next(media.rglob("*.mp4")).parent]
    for folder in folders:
        folder.chmod(0o755 if fault == "full" else 0o555)
    for command in (course.command(), render):
        done = run(command, course.folder, preexec_fn=limit)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        assert "Cannot write" in done.stderr
    for folder in folders:
        folder.chmod(0o755)
    assert (course.files, contents(media)) == before


@pytest.mark.sweep
def test_a_full_disk_is_a_message_in_manims_own_formats_too(tmp_path):
    done = run(manim_command("-ql", "--format=webm"), tmp_path, preexec_fn=with_little_disk)
    assert (done.returncode, "Traceback" in done.stdout + done.stderr) == (1, False)
    assert "Cannot write" in done.stderr


@pytest.mark.sweep
def test_two_builds_into_one_folder(unbuilt, first_build):
    with (
        started(unbuilt.command(), unbuilt.folder) as one,
        started(unbuilt.command(), unbuilt.folder) as other,
    ):
        assert (one.wait(600), other.wait(600)) == (0, 0)
    assert unbuilt.files == first_build.files


@pytest.mark.sweep
def test_renders_at_once_of_one_scene_and_of_two(tmp_path):
    bowl, dot = (
        manim_command(*THUMBNAIL),
        manim_command(*THUMBNAIL, module="one_dot", scene="OneDot"),
    )
    (tmp_path / "manim.cfg").write_text("[CLI]\nvideo_dir = {media_dir}\n")
    with (
        started(bowl, tmp_path) as one,
        started(bowl, tmp_path) as same,
        started(dot, tmp_path) as other,
    ):
        assert [process.wait(600) for process in (one, same, other)] == [0, 0, 0]
    together = contents(tmp_path / "media")
    assert set(together) == {"BowlDescent.mp4", "OneDot.mp4"}
    assert len(frames_of(tmp_path / "media" / "OneDot.mp4")) > 100
    succeed(bowl, tmp_path)
    assert contents(tmp_path / "media") == together


@pytest.mark.parametrize(
    ("name", "damage", "renders"),
    [
        ("OneDot.mp4", lambda path: path.write_bytes(path.read_bytes()[:5000]), ["OneDot"]),
        ("OneDot.mp4", lambda path: path.unlink(), ["OneDot"]),
        (
            "manifest.json",
            lambda path: path.write_bytes(b'{"clips": [\xff'),
            ["OneDot", "SpreadTable"],
        ),
        ("index.html", lambda path: path.unlink(), []),
        (".costbowl-files", lambda path: path.unlink(), []),
    ],
    ids=["truncated", "deleted", "manifest", "page", "ledger"],
)
@pytest.mark.sweep
def test_damage_is_repaired(course, first_build, name, damage, renders):
    damage(course.site / name)
    assert course.rendered() == renders
    assert course.files == first_build.files


@pytest.mark.sweep
def test_data_edited_during_a_build_reaches_none_of_its_clips(unbuilt, first_build):
    with started(unbuilt.command("--jobs", "1"), unbuilt.folder) as build:
        wait_until(lambda: is_encoding(unbuilt.site))
        unbuilt.data.write_text(FAMILY["years"])
        assert build.wait(600) == 0
    assert unbuilt.files == first_build.files


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "OneDot.mp4", "OneDot.html"])
def test_a_users_file_of_our_name_is_refused_untouched(unbuilt, name):
    unbuilt.site.mkdir(parents=True)
    (unbuilt.site / name).write_text("mine")
    before = unbuilt.files
    assert name in unbuilt.build(status=2).stderr
    assert unbuilt.files == before


def test_a_users_other_files_stay_whatever_the_ledger_says(course):
    for name in ("notes.txt", "Recap.mp4", "../beside.txt"):
        (course.site / name).write_text("mine")
    with (course.site / ".costbowl-files").open("a") as ledger:
        ledger.write("notes.txt\n../beside.txt\n")
    course.start(["SpreadTable"]).build()
    assert "OneDot.mp4" not in course.files
    for name in ("notes.txt", "Recap.mp4", "../beside.txt"):
        assert (course.site / name).read_text() == "mine"


def test_a_staging_folder_has_the_access_of_any_other_folder(tmp_path):
    (tmp_path / "plain").mkdir()
    with staging_folder(tmp_path) as private:
        assert stat.S_IMODE(private.stat().st_mode) == stat.S_IMODE(
            (tmp_path / "plain").stat().st_mode
        )


def test_a_file_that_a_player_holds_says_to_close_the_player(tmp_path, monkeypatch):
    def as_windows_does(source, target):
        raise PermissionError(13, "Access is denied")

    (tmp_path / "a.mp4").write_text("old")
    monkeypatch.setattr(Path, "replace", as_windows_does)
    with pytest.raises(OutputError, match=r"a\.mp4.*Close any program") as caught:
        write_atomically(tmp_path / "a.mp4", b"new")
    assert "space" not in str(caught.value)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_leftovers_go_where_an_open_file_cannot_be_deleted(tmp_path, monkeypatch):
    def as_windows_does(path, *, dir_fd=None, unlink=os.unlink):
        held = (os.stat(file.fd) for file in psutil.Process().open_files())  # noqa: PTH116
        target = os.stat(path, dir_fd=dir_fd)
        if any(os.path.samestat(target, each) for each in held):
            raise PermissionError(13, "The file is in use")
        unlink(path, dir_fd=dir_fd)

    with staging_folder(tmp_path) as busy:
        (tmp_path / ".costbowl-tmp-dead" / "segments").mkdir(parents=True)
        (tmp_path / ".costbowl-tmp-dead" / "segments" / "1.mp4").touch()
        monkeypatch.setattr(os, "unlink", as_windows_does)
        clear_leftovers(tmp_path)
        assert list(tmp_path.iterdir()) == [busy]


@pytest.mark.parametrize(("system", "way"), [("darwin", "spawn"), ("linux", "forkserver")])
def test_only_linux_forks_its_workers(monkeypatch, system, way):
    monkeypatch.setattr(sys, "platform", system)
    assert _context().get_start_method() == way
