"""What replacing a file keeps, and what it refuses."""

import os
import stat

import pytest

from costbowl.core.errors import OutputError
from costbowl.core.files import replace_file, staging_folder, write_atomically


def moved_into_place(target, content):
    with staging_folder(target.parent) as folder:
        (folder / "finished").write_bytes(content)
        replace_file(folder / "finished", target)


pytestmark = pytest.mark.parametrize("write", [write_atomically, moved_into_place])


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444], ids=oct)
def test_a_replaced_file_keeps_its_mode(tmp_path, write, mode):
    (target := tmp_path / "marks.pdf").write_text("old")
    target.chmod(mode)
    write(target, b"new")
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", mode)


def test_a_new_file_has_the_mode_of_any_other(tmp_path, write):
    (tmp_path / "plain").touch()
    write(tmp_path / "new", b"new")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "plain").stat().st_mode


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_stays_and_its_file_is_replaced(tmp_path, write, exists):
    (real := tmp_path / "www" / "real.pdf").parent.mkdir()
    if exists:
        real.touch(0o600)
    (tmp_path / "second").symlink_to("www/real.pdf")
    (link := tmp_path / "link.pdf").symlink_to("second")
    write(link, b"new")
    assert (link.is_symlink(), real.read_text()) == (True, "new")
    assert not exists or stat.S_IMODE(real.stat().st_mode) == 0o600
    assert not list(tmp_path.rglob(".costbowl-tmp-*"))


def test_a_loop_of_links_is_a_message(tmp_path, write):
    (link := tmp_path / "loop.pdf").symlink_to("loop.pdf")
    with pytest.raises(OutputError, match="leads back to itself"):
        write(link, b"new")
    assert link.is_symlink()


def test_a_link_to_a_pipe_is_refused(tmp_path, write):
    os.mkfifo(pipe := tmp_path / "pipe")
    (link := tmp_path / "link.pdf").symlink_to(pipe)
    with pytest.raises(OutputError, match="not a regular file"):
        write(link, b"new")
    assert pipe.is_fifo()
